"""`python -m fuzzbench`."""

from fuzzbench.cli import start

if __name__ == "__main__":
    start()

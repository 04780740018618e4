extends: table2.yaml
title: Table 3 of the DFCM paper, how the time grows

datasets:
  - {name: set4, rows: 1000, as: 1k}
  - {name: set4, rows: 10000, as: 10k}
  - {name: set4, rows: 100000, as: 100k}
  - {name: set4, rows: 400000, as: 400k}

params: {m: 1.5, n_init: 1, size_matching: rank, exact_sizes: false}
metrics: [runtime, accuracy]
repeats: 3

tables: [growth]
figures: [growth]
calibrated: []
notes:
  - {algorithms: [CFCM, DFCM], text: "the density takes quadratic time up to 10,000 rows. Past that, neighbours are sought in a sample of 10,000, and the time is linear."}

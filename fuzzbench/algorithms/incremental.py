"""The single-pass and the online scheme, around each of four base methods."""

from dataclasses import replace
from typing import Any

from fuzzbench.algorithms.fcm import FCM
from fuzzbench.algorithms.fcom import FCOM
from fuzzbench.algorithms.frfcm import FRFCM
from fuzzbench.algorithms.hfcm import HFCM
from fuzzbench.algorithms.options import estimator
from fuzzbench.algorithms.parts.schemes import Online, SinglePass
from fuzzbench.algorithms.traits import Traits


def _traits(base: Any, source: str, formulas: Any = "recalled") -> Traits:
    objective = f"{base.traits.objective}; chunk by chunk"
    return replace(
        base.traits, objective=objective, source=source, formulas=formulas, in_parts=True
    )


@estimator
class SPFCM(SinglePass, FCM):
    """Single-pass FCM."""

    base, traits = FCM, _traits(FCM, "Hore, Hall and Goldgof 2007")


@estimator
class OFCM(Online, FCM):
    """Online FCM."""

    base, traits = FCM, _traits(FCM, "Hore et al. 2009")


@estimator
class SPHFCM(SinglePass, HFCM):
    """Single-pass HFCM."""

    base, traits = HFCM, _traits(HFCM, "Mei, Wang, Chen and Miao 2017")


@estimator
class OHFCM(Online, HFCM):
    """Online HFCM."""

    base, traits = HFCM, _traits(HFCM, "Mei, Wang, Chen and Miao 2017")


@estimator
class SPFCOM(SinglePass, FCOM):
    """Single-pass FCOM."""

    base, traits = FCOM, _traits(FCOM, "after Liu, Guo, Wang and Chao 2018", "reconstructed")


@estimator
class OFCOM(Online, FCOM):
    """Online FCOM."""

    base, traits = FCOM, _traits(FCOM, "after Liu, Guo, Wang and Chao 2018", "reconstructed")


@estimator
class SPFRFCM(SinglePass, FRFCM):
    """Single-pass FRFCM. A dropped feature is not read again, so later chunks are cheaper."""

    base, traits = FRFCM, _traits(FRFCM, "Liu, Zhang and Chao 2022", "reconstructed")


@estimator
class OFRFCM(Online, FRFCM):
    """Online FRFCM. The chunks' centres are merged over the features that any of them kept."""

    base, traits = FRFCM, _traits(FRFCM, "Liu, Zhang and Chao 2022", "reconstructed")

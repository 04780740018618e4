"""Fuzzy clustering: estimators, datasets and experiments.

>>> from fuzzbench import FCM, load_dataset
>>> model = FCM(n_clusters=3).fit(load_dataset("iris").X)
>>> round(model.objective_, 4), model.memberships_.shape
(60.5057, (150, 3))
"""

from typing import TYPE_CHECKING, Any

from fuzzbench import registry
from fuzzbench.errors import FitWarning, InputError, MergedCentersWarning

if TYPE_CHECKING:
    from fuzzbench.algorithms.ccm import CCM as CCM
    from fuzzbench.algorithms.cfcm import CFCM as CFCM
    from fuzzbench.algorithms.custom import FuzzyMethod as FuzzyMethod
    from fuzzbench.algorithms.dfcm import DFCM as DFCM
    from fuzzbench.algorithms.entropy import EntropyFCM as EntropyFCM
    from fuzzbench.algorithms.fcm import FCM as FCM
    from fuzzbench.algorithms.fcm_sas import FCMSAS as FCMSAS
    from fuzzbench.algorithms.fcom import FCOM as FCOM
    from fuzzbench.algorithms.fpcm import FPCM as FPCM
    from fuzzbench.algorithms.frfcm import FRFCM as FRFCM
    from fuzzbench.algorithms.fwfcm import FeatureWeightFCM as FeatureWeightFCM
    from fuzzbench.algorithms.gg import GathGeva as GathGeva
    from fuzzbench.algorithms.gk import GK as GK
    from fuzzbench.algorithms.gmm import GMM as GMM
    from fuzzbench.algorithms.hfcm import HFCM as HFCM
    from fuzzbench.algorithms.ifcm import IFCM as IFCM
    from fuzzbench.algorithms.incremental import OFCM as OFCM
    from fuzzbench.algorithms.incremental import OFCOM as OFCOM
    from fuzzbench.algorithms.incremental import OFRFCM as OFRFCM
    from fuzzbench.algorithms.incremental import OHFCM as OHFCM
    from fuzzbench.algorithms.incremental import SPFCM as SPFCM
    from fuzzbench.algorithms.incremental import SPFCOM as SPFCOM
    from fuzzbench.algorithms.incremental import SPFRFCM as SPFRFCM
    from fuzzbench.algorithms.incremental import SPHFCM as SPHFCM
    from fuzzbench.algorithms.kfcm import KFCM as KFCM
    from fuzzbench.algorithms.kmeans import KMeans as KMeans
    from fuzzbench.algorithms.medoids import FCMedoids as FCMedoids
    from fuzzbench.algorithms.noise import NoiseFCM as NoiseFCM
    from fuzzbench.algorithms.pcm import PCM as PCM
    from fuzzbench.algorithms.pfcm import PFCM as PFCM
    from fuzzbench.algorithms.polynomial import PolynomialFCM as PolynomialFCM
    from fuzzbench.algorithms.rca import RCA as RCA
    from fuzzbench.algorithms.rl_fcm import RLFCM as RLFCM
    from fuzzbench.algorithms.self_adapting import SelfAdaptingFCM as SelfAdaptingFCM
    from fuzzbench.algorithms.sized_fcm import SizedFCM as SizedFCM
    from fuzzbench.algorithms.swarm_ifcm import ABCIFCM as ABCIFCM
    from fuzzbench.algorithms.swarm_ifcm import GAIFCM as GAIFCM
    from fuzzbench.algorithms.swarm_ifcm import PSOIFCM as PSOIFCM
    from fuzzbench.algorithms.traits import Traits as Traits
    from fuzzbench.algorithms.wgfcm import WGFCM as WGFCM
    from fuzzbench.clustering.job import cluster as cluster
    from fuzzbench.clustering.model import load_model as load_model
    from fuzzbench.data.sources import load_dataset as load_dataset
    from fuzzbench.experiments.runner import run as run

__version__ = "0.1.0"

# Imported on first use, so that the command line starts without NumPy.
_LAZY = {
    target.partition(":")[2]: target
    for target in (
        *registry.ALGORITHMS.targets.values(),
        "algorithms.custom:FuzzyMethod",
        "algorithms.traits:Traits",
        "clustering.job:cluster",
        "clustering.model:load_model",
        "data.sources:load_dataset",
        "experiments.runner:run",
    )
}
__all__ = ["FitWarning", "InputError", "MergedCentersWarning", *_LAZY]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'fuzzbench' has no attribute {name!r}")
    return registry.resolve(_LAZY[name])


def __dir__() -> list[str]:
    return __all__

# Shi, Zhuo and Lan 2019, "A Novel Fuzzy Clustering Algorithm Based on Similarity of Attribute
# Space", doi 10.11999/JEIT180974. Its "AR" is accuracy.
source: the FCM-SAS paper
single_run: true
metrics: [accuracy, ri, nmi]
results:
  Iris:
    FCM: [0.893, 0.880, 0.750]
    RL-FCM: [0.907, 0.892, null]
    RCA: [0.967, 0.958, null]
    WFCM: [0.957, 0.934, 0.831]
    FRCM: [0.960, 0.952, 0.873]
    FCM-SAS, standardised: [0.987, 0.983, 0.949]
    FCM-SAS, raw: [0.953, 0.942, 0.8498]
  Seeds:
    FCM: [0.895, 0.874, 0.695]
    RL-FCM: [0.895, 0.874, null]
    RCA: [0.903, 0.884, null]
    WFCM: [0.895, 0.873, 0.677]
    FRCM: [0.895, 0.876, 0.697]
    FCM-SAS, standardised: [0.919, 0.899, 0.717]
    FCM-SAS, raw: [0.900, 0.877, 0.671]
  Breast:
    FCM: [0.937, 0.876, 0.730]
    RL-FCM: [0.953, 0.910, null]
    RCA: [0.655, 0.548, null]
    WFCM: [0.938, 0.884, 0.736]
    FRCM: [0.947, 0.911, 0.755]
    FCM-SAS, standardised: [0.965, 0.932, 0.782]
    FCM-SAS, raw: [0.946, 0.897, 0.688]

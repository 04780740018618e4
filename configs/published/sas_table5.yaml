# Shi, Zhuo and Lan 2019, "A Novel Fuzzy Clustering Algorithm Based on Similarity of Attribute
# Space", doi 10.11999/JEIT180974. Its "AR" is accuracy.
source: the FCM-SAS paper
single_run: true
metrics: [accuracy]
results:
  Iris:
    FCM: 0.893
    PSO-IFCM: 0.807
    GA-IFCM: 0.849
    ABC-IFCM: 0.787
    KFCM: 0.895
    WGFCM: 0.973
    FCM-SAS, standardised: 0.987
    FCM-SAS, raw: 0.953
  Wine:
    FCM: 0.949
    PSO-IFCM: 0.655
    GA-IFCM: 0.652
    ABC-IFCM: 0.642
    KFCM: 0.942
    WGFCM: 0.966
    FCM-SAS, standardised: 0.955
    FCM-SAS, raw: 0.781
  Glass:
    FCM: 0.421
    PSO-IFCM: 0.419
    GA-IFCM: 0.393
    ABC-IFCM: 0.467
    KFCM: 0.460
    WGFCM: 0.733
    FCM-SAS, standardised: 0.533
    FCM-SAS, raw: 0.472

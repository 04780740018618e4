# "Double-Constraint Fuzzy Clustering Algorithm". Our copy names no authors, year or DOI.
source: the DFCM paper

# Table 1. Its heads "n" and "c" are swapped; these are the values under their right names.
datasets:
  Iris: {classes: 3, features: 4, rows: 150, sizes: [50, 50, 50]}
  Seeds: {classes: 3, features: 7, rows: 210, sizes: [70, 70, 70]}
  Tea: {classes: 3, features: 5, rows: 151, sizes: [49, 50, 52]}
  Breast: {classes: 6, features: 9, rows: 106, sizes: [21, 15, 18, 16, 14, 22]}
  Cancer: {classes: 2, features: 9, rows: 683, sizes: [444, 239]}
  Wholesale: {classes: 2, features: 7, rows: 440, sizes: [298, 142]}
  Appendicitis: {classes: 2, features: 7, rows: 106, sizes: [21, 85]}
  Wisconsin: {classes: 2, features: 9, rows: 699, sizes: [444, 239]}

# Table 2.
single_run: true
metrics: [accuracy, sum, runtime]
percent: [accuracy]
results:
  Set1:
    FCM: [95.9, 0.075, 0.0283]
    PCM: [96.2, 0.071, 0.1222]
    CFCM: [97.8, 0.039, 4.8718]
    DFCM: [98.5, 0.006, 4.9533]
  Set2:
    FCM: [87.8, 0.238, 0.0216]
    PCM: [80.0, 0.403, 0.1336]
    CFCM: [89.8, 0.128, 4.1582]
    DFCM: [98.9, 0.012, 4.3201]
  Set3:
    FCM: [95.5, 0.092, 0.0206]
    PCM: [98.4, 0.032, 0.1817]
    CFCM: [97.1, 0.058, 10.995]
    DFCM: [99.5, 0.003, 11.218]
  Set4:
    FCM: [94.4, 0.071, 0.0475]
    PCM: [95.0, 0.059, 0.2010]
    CFCM: [94.8, 0.062, 11.315]
    DFCM: [96.2, 0.005, 11.320]
  Iris:
    FCM: [88.0, 0.133, 0.0111]
    PCM: [92.7, 0.000, 0.0826]
    CFCM: [90.7, 0.027, 0.6003]
    DFCM: [91.3, 0.040, 0.6218]
  Seeds:
    FCM: [89.0, 0.067, 0.0300]
    PCM: [89.0, 0.067, 0.0768]
    CFCM: [90.5, 0.067, 0.0479]
    DFCM: [91.9, 0.038, 0.0520]
  Tea:
    FCM: [49.7, 0.305, 0.0037]
    PCM: [52.3, 0.265, 0.0886]
    CFCM: [51.0, 0.305, 0.0562]
    DFCM: [55.0, 0.132, 0.0702]
  Breast:
    FCM: [51.9, 0.547, 0.0090]
    PCM: [57.5, 0.381, 0.0846]
    CFCM: [58.5, 0.528, 0.1157]
    DFCM: [64.2, 0.208, 0.1201]
  Cancer:
    FCM: [92.8, 0.081, 0.0092]
    PCM: [91.7, 0.018, 0.0804]
    CFCM: [93.8, 0.018, 0.1701]
    DFCM: [93.7, 0.035, 0.1761]
  Wholesale:
    FCM: [82.7, 0.264, 0.0131]
    PCM: [79.8, 0.277, 0.1243]
    CFCM: [87.3, 0.168, 0.0924]
    DFCM: [88.2, 0.118, 0.1049]
  Appendicitis:
    FCM: [79.4, 0.165, 0.0088]
    PCM: [84.5, 0.062, 0.1118]
    CFCM: [83.5, 0.082, 1.5589]
    DFCM: [88.7, 0.021, 1.5838]
  Wisconsin:
    FCM: [93.8, 0.060, 0.0090]
    PCM: [96.0, 0.063, 0.1384]
    CFCM: [95.6, 0.009, 1.1571]
    DFCM: [95.9, 0.009, 1.2124]

# Table 3.
ratings:
  FCM:
    Overlap: applicable
    Densities: applicable
    Sizes: inapplicable
    Shapes: inapplicable
  PCM:
    Overlap: applicable
    Densities: applicable
    Sizes: applicable
    Shapes: inapplicable
  CFCM:
    Overlap: inapplicable
    Densities: applicable
    Sizes: partially applicable
    Shapes: partially applicable
  DFCM:
    Overlap: applicable
    Densities: applicable
    Sizes: applicable
    Shapes: partially applicable
growth: {FCM: O(ctn), PCM: O(ctn), CFCM: O(n^3), DFCM: O(n^2)}

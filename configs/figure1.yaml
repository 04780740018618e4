extends: table2.yaml
title: Figure 1 of the DFCM paper, the centres that FCM and DFCM find

datasets:
  - {name: set1, as: Set1}
  - {name: set2, as: Set2}
  - {name: set3, as: Set3}
  - {name: set4, as: Set4}
algorithms:
  - {name: fcm, as: FCM}
  - {name: dfcm, as: DFCM}
metrics: [accuracy, sum]
repeats: 1

figures: [centers]
published: {}
calibrated: []
notes: []

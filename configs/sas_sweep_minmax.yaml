title: FCM-SAS over xi and kappa, on min-max data. xi = 0 is FCM.
paper: fcm_sas

datasets:
  - {name: iris, as: Iris}
  - {name: wine, as: Wine}
  - {name: seeds, as: Seeds}
  - {name: wisconsin_683, as: Breast}
  - {name: glass, as: Glass}
scale: minmax

params: {m: 2}
algorithms:
  - name: fcm_sas
    as: FCM-SAS
    grid: {xi: [0, 0.1, 0.2, 0.3, 0.4, 0.5], kappa: [0.1, 0.3, 0.5, 0.7, 0.9]}
metrics: [accuracy]
repeats: 1

tables: [{kind: results, algorithms: down}]
figures: [grid]
notes:
  - The whole grid is shown. The paper uses xi = 0.3 and kappa = 0.5, and so do our tables.

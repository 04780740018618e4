title: Table 6 of the FCM-SAS paper, on min-max data
paper: fcm_sas
published: published/sas_table6.yaml

datasets:
  - {name: iris, as: Iris}
  - {name: seeds, as: Seeds}
  - {name: wisconsin_683, as: Breast}
  - {name: wisconsin_699, as: Breast 699, published_as: Breast}
  - {name: wine, as: Wine}
  - {name: glass, as: Glass}
scale: minmax

params: {m: 2, stop: memberships, tol: 1e-3, max_iter: 100, init: random, n_init: 1}
algorithms: [{name: fcm_sas, as: FCM-SAS}]
metrics: [first_errors, suspects_right, suspects_wrong, suspects, relabelled_right, relabelled_wrong]

calibrated:
  - {datasets: Breast 699}
  - {metrics: [relabelled_right, relabelled_wrong]}
notes:
  - The paper does not say which scaling this table has. Its first four columns fit min-max.
  - The last two columns depend on the similarity, which is reconstructed and was chosen by the paper's accuracies.
  - {datasets: Breast 699, text: "the paper describes the 683 complete rows, but its FCM value fits these."}

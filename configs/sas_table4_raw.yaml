title: Table 4 of the FCM-SAS paper, on raw data
paper: fcm_sas
published: published/sas_table4.yaml

datasets:
  - {name: iris, as: Iris}
  - {name: seeds, as: Seeds}
  - {name: wisconsin_683, as: Breast}
  - {name: wisconsin_699, as: Breast 699, published_as: Breast}
scale: none

params: {m: 2}
algorithms:
  - {name: fcm, as: FCM, params: &stated {stop: memberships, tol: 1e-3, max_iter: 100, init: random, n_init: 1}}
  - {name: rl_fcm, as: RL-FCM}
  - {name: rca, as: RCA}
  - {name: fwfcm, as: WFCM}
  - {name: frfcm, as: FRCM}
  - {name: fcm_sas, as: FCM-SAS, published_as: "FCM-SAS, raw", params: *stated}
metrics: [accuracy, ri, nmi, clusters]

tables: [{kind: results, algorithms: down}]
quoted:
  - {algorithms: [RL-FCM, RCA, WFCM, FRCM]}
calibrated:
  - {algorithms: FCM-SAS}
  - {datasets: Breast 699}
notes:
  - The baselines' published values seem copied from their own papers, under mixed protocols, so they are only quoted.
  - {algorithms: FCM, text: "the published column mixes protocols. Iris and Seeds fit raw data; Wine and Glass fit min-max."}
  - {algorithms: FCM-SAS, text: "our copy of the paper lacks equations 8 and 10. The similarity is the closest of about a dozen forms that were tried against its accuracies, so agreement is no proof."}
  - {datasets: Breast 699, text: "the paper describes the 683 complete rows, but its FCM value fits these."}

title: Table 5 of the FCM-SAS paper, on raw data
paper: fcm_sas
published: published/sas_table5.yaml

datasets:
  - {name: iris, as: Iris}
  - {name: wine, as: Wine}
  - {name: glass, as: Glass}
scale: none

params: {m: 2}
algorithms:
  - {name: fcm, as: FCM, params: &stated {stop: memberships, tol: 1e-3, max_iter: 100, init: random, n_init: 1}}
  - {name: pso_ifcm, as: PSO-IFCM}
  - {name: ga_ifcm, as: GA-IFCM}
  - {name: abc_ifcm, as: ABC-IFCM}
  - {name: kfcm, as: KFCM}
  - {name: wgfcm, as: WGFCM-style, published_as: WGFCM}
  - {name: fcm_sas, as: FCM-SAS, published_as: "FCM-SAS, raw", params: *stated}
metrics: [accuracy]

tables: [{kind: results, algorithms: down}]
quoted:
  - {algorithms: [PSO-IFCM, GA-IFCM, ABC-IFCM, KFCM, WGFCM-style]}
calibrated:
  - {algorithms: FCM-SAS}
notes:
  - The baselines' published values seem copied from their own papers, under mixed protocols, so they are only quoted.
  - {algorithms: FCM, text: "the published column mixes protocols. Iris and Seeds fit raw data; Wine and Glass fit min-max."}
  - {algorithms: FCM-SAS, text: "our copy of the paper lacks equations 8 and 10. The similarity is the closest of about a dozen forms that were tried against its accuracies, so agreement is no proof."}

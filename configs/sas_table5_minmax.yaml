extends: sas_table5_raw.yaml
title: Table 5 of the FCM-SAS paper, on min-max data
scale: minmax

algorithms:
  - {name: fcm, as: FCM, params: &stated {stop: memberships, tol: 1e-3, max_iter: 100, init: random, n_init: 1}}
  - {name: pso_ifcm, as: PSO-IFCM}
  - {name: ga_ifcm, as: GA-IFCM}
  - {name: abc_ifcm, as: ABC-IFCM}
  - {name: kfcm, as: KFCM}
  - {name: wgfcm, as: WGFCM-style, published_as: WGFCM}
  - {name: fcm_sas, as: FCM-SAS, published_as: "FCM-SAS, standardised", params: *stated}

tables: [{kind: results, algorithms: down}, claims]
claims:
  - text: FCM-SAS beats FCM, KFCM and the swarm methods on Iris, Wine and Glass.
    that: FCM-SAS
    beats: [FCM, KFCM, PSO-IFCM, GA-IFCM, ABC-IFCM]

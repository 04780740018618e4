extends: sas_table4_raw.yaml
title: Table 4 of the FCM-SAS paper, on min-max data
scale: minmax

algorithms:
  - {name: fcm, as: FCM, params: &stated {stop: memberships, tol: 1e-3, max_iter: 100, init: random, n_init: 1}}
  - {name: rl_fcm, as: RL-FCM}
  - {name: rca, as: RCA}
  - {name: fwfcm, as: WFCM}
  - {name: frfcm, as: FRCM}
  - {name: fcm_sas, as: FCM-SAS, published_as: "FCM-SAS, standardised", params: *stated}

tables: [{kind: results, algorithms: down}, claims]
claims:
  - {text: FCM-SAS gets 98.7% of Iris right., that: FCM-SAS, reaches: 0.987, datasets: Iris}
  - text: FCM-SAS is more accurate than FCM on Iris, Seeds and Breast.
    that: FCM-SAS
    beats: FCM
    datasets: &three [Iris, Seeds, Breast]
  - {text: It beats Table 4's other four methods there too., that: FCM-SAS, beats: [RL-FCM, RCA, WFCM, FRCM], datasets: *three}

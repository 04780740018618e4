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

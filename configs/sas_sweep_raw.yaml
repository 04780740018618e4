extends: sas_sweep_minmax.yaml
title: FCM-SAS over xi and kappa, on raw data. xi = 0 is FCM.
scale: none

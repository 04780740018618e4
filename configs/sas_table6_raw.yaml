extends: sas_table6_minmax.yaml
title: Table 6 of the FCM-SAS paper, on raw data
scale: none

# Liu, Zhang and Chao 2022, "Incremental Fuzzy Clustering Based on Feature Reduction", doi
# 10.1155/2022/8566253. Our copy has no table bodies; these are the gains in its prose.
source: Liu 2022
gains:
  - algorithm: SPFRFCM
    over: [SPFCM, SPHFCM, SPFCOM]
    at: 5% noise
    percent: {accuracy: [8.18, 10.65, 2.3], f_measure: [8.86, 6.40, 1.75]}
  - algorithm: SPFRFCM
    over: [SPFCM, SPHFCM, SPFCOM]
    at: 10% noise
    percent: {accuracy: [6.10, 10.30, -0.67], f_measure: [8.10, 9.81, 2.4]}
  - algorithm: SPFRFCM
    over: [SPFCM, SPHFCM, SPFCOM]
    at: 20% noise
    percent: {accuracy: [8.05, 11.1, -0.4], f_measure: [6.28, 7.85, -1.01]}
  - algorithm: SPFRFCM
    over: [SPFCM, SPHFCM, SPFCOM]
    at: 50% noise
    percent: {accuracy: [7.95, 9.56, -4.83], f_measure: [7.60, 6.93, -4.27]}
  - algorithm: OFRFCM
    over: [OFCM, OHFCM, OFCOM]
    at: 5% noise
    percent: {accuracy: [6.81, 10.56, 1.85], f_measure: [5.38, 8.18, 1.53]}
  - algorithm: OFRFCM
    over: [OFCM, OHFCM, OFCOM]
    at: 10% noise
    percent: {accuracy: [7.88, 11.28, 0.98], f_measure: [7.33, 10.86, 3.55]}
  - algorithm: OFRFCM
    over: [OFCM, OHFCM, OFCOM]
    at: 20% noise
    percent: {accuracy: [9.98, 11.40, -0.98], f_measure: [7.20, 9.00, 0.26]}
  - algorithm: OFRFCM
    over: [OFCM, OHFCM, OFCOM]
    at: 50% noise
    percent: {accuracy: [8.01, 8.20, -3.17], f_measure: [5.66, 8.18, 1.53]}

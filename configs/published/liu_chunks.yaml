# Liu, Zhang and Chao 2022, "Incremental Fuzzy Clustering Based on Feature Reduction", doi
# 10.1155/2022/8566253. Our copy has no table bodies; these are the gains in its prose.
source: Liu 2022
gains:
  - algorithm: SPFRFCM
    over: [SPFCOM, SPHFCM, SPFCM]
    at: chunk=0.05
    percent: {accuracy: [10.97, 12.71, 18.22], f_measure: [10.98, 13.89, 18.55]}
  - algorithm: SPFRFCM
    over: [SPFCOM, SPHFCM, SPFCM]
    at: chunk=0.1
    percent: {accuracy: [9.93, 11.96, 15.34], f_measure: [13.65, 15.12, 17.94]}
  - algorithm: SPFRFCM
    over: [SPFCOM, SPHFCM, SPFCM]
    at: chunk=0.2
    percent: {accuracy: [11.48, 15.22, 12.35], f_measure: [14.33, 15.22, 14.28]}
  - algorithm: SPFRFCM
    over: [SPFCOM, SPHFCM, SPFCM]
    at: chunk=0.5
    percent: {accuracy: [7.37, 13.06, 17.53], f_measure: [11.26, 15.12, 19.02]}
  - algorithm: OFRFCM
    over: [OFCOM, OHFCM, OFCM]
    at: chunk=0.05
    percent: {accuracy: [14.20, 34.88, 18.66], f_measure: [14.98, 25.19, 14.65]}
  - algorithm: OFRFCM
    over: [OFCOM, OHFCM, OFCM]
    at: chunk=0.1
    percent: {accuracy: [9.22, 21.14, 16.37], f_measure: [13.13, 22.95, 13.74]}
  - algorithm: OFRFCM
    over: [OFCOM, OHFCM, OFCM]
    at: chunk=0.2
    percent: {accuracy: [11.45, 31.20, 15.51], f_measure: [14.76, 23.63, 13.49]}
  - algorithm: OFRFCM
    over: [OFCOM, OHFCM, OFCM]
    at: chunk=0.5
    percent: {accuracy: [9.77, 33.29, 24.62], f_measure: [13.40, 26.72, 16.97]}

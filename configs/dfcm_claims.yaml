extends: table2.yaml
title: The DFCM paper's claims, and DFCM beside other methods that get the class sizes

algorithms:
  - {name: fcm, as: FCM}
  - {name: pcm, as: PCM}
  - {name: cfcm, as: CFCM}
  - {name: dfcm, as: DFCM}
  - {name: sized_fcm, as: Sized FCM}
  - {name: ccm, as: CCM}
metrics: [accuracy, sum]
tables: [claims, ranks, pairs]

claims:
  - text: DFCM is the most accurate of the four on each synthetic set.
    that: DFCM
    beats: &others [FCM, PCM, CFCM]
    datasets: &synthetic [Set1, Set2, Set3, Set4]
  - text: DFCM has the lowest Sum of the four on each synthetic set.
    that: DFCM
    beats: *others
    metric: sum
    datasets: *synthetic
  - text: On the synthetic sets, CFCM is more accurate than FCM and PCM.
    that: CFCM
    beats: [FCM, PCM]
    on: average
    datasets: *synthetic
  - text: DFCM is the most accurate of the four on 5 of the 8 real sets.
    that: DFCM
    beats: *others
    on: 5
    datasets: [Iris, Seeds, Tea, Breast, Cancer, Wholesale, Appendicitis, Wisconsin]
  - {text: FCM is the fastest of the four., that: FCM, beats: [PCM, CFCM, DFCM], metric: runtime}
  - {text: "Our question: DFCM beats Sized FCM on most datasets.", that: DFCM, beats: Sized FCM, on: most}
  - {text: "Our question: DFCM beats CCM on most datasets.", that: DFCM, beats: CCM, on: most}

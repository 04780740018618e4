extends: table2.yaml
title: Table 2 of the DFCM paper, on the data as the paper describes them

datasets:
  - {name: set1, as: Set1}
  - {name: set2, as: Set2}
  - {name: set3, as: Set3}
  - {name: set4, as: Set4}
  - {name: iris_uci, as: Iris}
  - {name: seeds, as: Seeds}
  - {name: tae, as: Tea}
  - {name: breast_tissue, as: Breast}
  - {name: wisconsin_683, as: Cancer}
  - {name: wholesale, as: Wholesale}
  - {name: appendicitis, as: Appendicitis}
  - {name: wisconsin_683, as: Wisconsin}
scale: none

calibrated:
  - {algorithms: FCM, datasets: [Set1, Set2, Set3, Set4]}
notes:
  - The paper mentions no scaling, so there is none here. table2 has the protocol that fits its numbers.
  - {datasets: [Cancer, Wisconsin], text: "the paper describes both as 9 features with classes of 444 and 239 rows, which is one dataset."}

# What the paper states and prints, and nothing that was found later. For `fuzzbench audit`.
extends: dfcm_claims.yaml
title: The DFCM paper's claims, from the protocol that it states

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
params: {m: 1.5, tol: 1e-3, stop: memberships, size_matching: rank, exact_sizes: false}

tables: [claims]
calibrated:
  - {algorithms: FCM, datasets: [Set1, Set2, Set3, Set4]}
notes: []

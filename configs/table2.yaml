title: Table 2 of the DFCM paper, by the protocol that its FCM column implies
paper: dfcm
published: published/dfcm.yaml

datasets:
  - {name: set1, as: Set1}
  - {name: set2, as: Set2}
  - {name: set3, as: Set3}
  - {name: set4, as: Set4}
  - {name: iris, as: Iris}
  - {name: seeds, as: Seeds}
  - {name: tae, as: Tea}
  - {name: breast_tissue, as: Breast}
  - {name: wdbc, as: Cancer}
  - {name: wholesale_spending, as: Wholesale}
  - {name: appendicitis, as: Appendicitis}
  - {name: wisconsin_699, as: Wisconsin}
scale: minmax

params:
  m: 1.5                # stated
  tol: 1e-3             # stated
  stop: memberships     # stated
  init: random          # better starts find a lower optimum on Tea than the published one
  n_init: 1
  size_matching: rank   # the paper hands out the sizes by the ranks of FCM's clusters
  exact_sizes: false    # it labels a row by its largest membership

algorithms:
  - {name: fcm, as: FCM}
  - {name: pcm, as: PCM}
  - {name: cfcm, as: CFCM}
  - {name: dfcm, as: DFCM}
metrics: [accuracy, sum, runtime]
repeats: 10
seed: 0

tables:
  - {kind: results, join: [accuracy, sum]}
calibrated:
  - {algorithms: FCM, datasets: [Set1, Set2, Set3, Set4, Cancer, Wholesale, Wisconsin]}
notes:
  - >-
    The paper states neither the scaling nor these copies of Cancer, Wholesale and Wisconsin. They
    were found by what reproduces its FCM column, and no other column was used for that.
  - {algorithms: PCM, text: "run to the paper's tolerance, its centres drift together on overlapping data. The published values are nearer to PCM stopped early (see dfcm_readings)."}
  - {algorithms: [CFCM, DFCM], text: "the paper gives no neighbour count for the density; ours is 10. DFCM's sizes count rows, which is a reconstruction (see dfcm_readings)."}
  - {algorithms: CFCM, datasets: Set1, text: the density weights make it split the dense cluster.}
  - {datasets: Appendicitis, text: "the published FCM values fit 97 rows, not these 106."}

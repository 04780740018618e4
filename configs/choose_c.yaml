title: Which validity index finds the true number of clusters?

datasets:
  - {name: iris, group: real}
  - {name: seeds, group: real}
  - {name: wine, group: real}
  - {name: wdbc, group: real}
  - {name: wisconsin_683, group: real}
  - {name: new_thyroid, group: real}
  - {name: glass, group: real}
  - {name: ecoli, group: real}
  - {name: breast_tissue, group: real}
  - {name: segment, group: real}
  - {name: vehicle, group: real}
  - {name: wholesale_spending, group: real}
  - {name: appendicitis, group: real}
  - {name: ionosphere, group: real}
  - {name: sonar, group: real}
  - {name: pima, group: real}
  - {name: set1, group: generated}
  - {name: set2, group: generated}
  - {name: set3, group: generated}
  - {name: set4, group: generated}
  # Random centres, spread out until the nearest two are 6 sigma (apart) or 3.5 sigma (overlapping)
  # from each other. Uneven clusters are 5 apart, and differ in rows and in sigma.
  - as: 2 apart, 6-D
    group: generated
    gaussians:
      - {rows: 100, center: [0.3, -0.3, 1.5, 0.2, -1.3, 0.9]}
      - {rows: 100, center: [3.1, 2.3, -1.7, -3.0, -1.5, 0.1]}
  - as: 2 overlapping, 6-D
    group: generated
    gaussians:
      - {rows: 100, center: [1.1, -0.3, 0.8, -0.4, 1.6, 0.2]}
      - {rows: 100, center: [-0.3, 2.3, -0.3, -1.1, 0.2, -0.0]}
  - as: 2 uneven, 6-D
    group: generated
    gaussians:
      - {rows: 100, center: [0.8, 2.6, -0.7, 0.1, -1.1, -1.8], sigma: 1.3}
      - {rows: 250, center: [-1.1, -0.5, 2.0, 0.0, -1.2, 0.2], sigma: 0.6}
  - as: 3 apart, 2-D
    group: generated
    gaussians:
      - {rows: 100, center: [4.6, 0.7]}
      - {rows: 100, center: [5.0, -5.3]}
      - {rows: 100, center: [-2.1, -3.7]}
  - as: 3 overlapping, 2-D
    group: generated
    gaussians:
      - {rows: 100, center: [-0.7, -1.2]}
      - {rows: 100, center: [-4.3, -0.7]}
      - {rows: 100, center: [-2.1, 2.1]}
  - as: 3 uneven, 2-D
    group: generated
    gaussians:
      - {rows: 100, center: [2.9, -2.3], sigma: 0.6}
      - {rows: 250, center: [-1.6, 2.1], sigma: 0.6}
      - {rows: 100, center: [-1.3, -4.9], sigma: 1.0}
  - as: 4 apart, 8-D
    group: generated
    gaussians:
      - {rows: 100, center: [1.1, -0.5, 1.6, -1.9, -1.1, 0.8, -0.2, -1.1]}
      - {rows: 100, center: [-4.5, 1.2, 0.6, -3.1, 1.1, -0.0, 0.5, 1.7]}
      - {rows: 100, center: [-1.3, 1.3, 1.2, 1.4, 2.9, 1.2, -1.0, 3.2]}
      - {rows: 100, center: [-2.0, -0.8, -1.7, -0.2, 1.9, 2.3, 0.8, -1.1]}
  - as: 4 overlapping, 8-D
    group: generated
    gaussians:
      - {rows: 100, center: [0.0, 0.3, 1.0, 2.1, -0.3, -0.7, 0.8, 0.2]}
      - {rows: 100, center: [1.6, 0.6, -0.5, -0.2, 0.3, 0.4, -0.9, -1.5]}
      - {rows: 100, center: [-1.3, 0.5, -0.1, -1.5, -0.4, -1.5, -0.2, -0.7]}
      - {rows: 100, center: [-0.4, -0.1, 0.1, 0.0, 1.0, 1.9, 0.7, -0.2]}
  - as: 4 uneven, 8-D
    group: generated
    gaussians:
      - {rows: 40, center: [-0.3, 0.1, -0.8, -0.7, 0.8, -3.1, -1.2, 0.0], sigma: 1.0}
      - {rows: 100, center: [0.5, -0.6, 0.2, -0.5, -2.7, 1.4, 0.4, -1.4], sigma: 0.6}
      - {rows: 100, center: [2.1, 1.0, -0.9, 1.6, 0.8, 1.2, -0.9, -0.8], sigma: 1.3}
      - {rows: 100, center: [-1.2, -0.8, -3.4, 1.6, -1.7, 0.8, -1.9, 0.2], sigma: 0.6}
  - as: 5 apart, 3-D
    group: generated
    gaussians:
      - {rows: 100, center: [-3.3, 0.6, 1.6]}
      - {rows: 100, center: [3.2, -1.0, -7.4]}
      - {rows: 100, center: [2.1, 4.7, -1.7]}
      - {rows: 100, center: [2.9, -5.0, -2.6]}
      - {rows: 100, center: [-4.3, 0.4, -4.3]}
  - as: 5 overlapping, 3-D
    group: generated
    gaussians:
      - {rows: 100, center: [0.3, -3.7, -1.6]}
      - {rows: 100, center: [2.4, -2.3, 0.8]}
      - {rows: 100, center: [-0.1, 4.0, 0.3]}
      - {rows: 100, center: [-4.5, -1.0, 1.0]}
      - {rows: 100, center: [1.5, 1.1, 3.1]}
  - as: 5 uneven, 3-D
    group: generated
    gaussians:
      - {rows: 100, center: [-1.0, 2.4, -3.2], sigma: 1.3}
      - {rows: 40, center: [-3.7, -3.8, 2.4], sigma: 0.6}
      - {rows: 100, center: [1.5, -1.5, 3.9], sigma: 0.6}
      - {rows: 250, center: [-0.6, -2.6, -2.9], sigma: 1.0}
      - {rows: 250, center: [-8.7, 0.7, 2.9], sigma: 1.0}
  - as: 7 apart, 2-D
    group: generated
    gaussians:
      - {rows: 100, center: [4.5, -7.0]}
      - {rows: 100, center: [6.9, 2.7]}
      - {rows: 100, center: [-0.9, 7.9]}
      - {rows: 100, center: [10.4, -6.2]}
      - {rows: 100, center: [-2.9, 0.9]}
      - {rows: 100, center: [13.4, 3.2]}
      - {rows: 100, center: [1.9, 16.2]}
  - as: 7 overlapping, 2-D
    group: generated
    gaussians:
      - {rows: 100, center: [-4.4, 2.8]}
      - {rows: 100, center: [-1.3, 6.9]}
      - {rows: 100, center: [5.8, 2.8]}
      - {rows: 100, center: [0.4, 2.9]}
      - {rows: 100, center: [1.7, -1.3]}
      - {rows: 100, center: [7.1, -0.5]}
      - {rows: 100, center: [-2.9, -9.0]}
  - as: 7 uneven, 2-D
    group: generated
    gaussians:
      - {rows: 100, center: [7.2, 2.4], sigma: 1.3}
      - {rows: 40, center: [0.7, 7.7], sigma: 1.0}
      - {rows: 100, center: [-6.8, -0.9], sigma: 1.3}
      - {rows: 40, center: [-2.3, -3.0], sigma: 1.0}
      - {rows: 40, center: [-5.4, 5.7], sigma: 0.6}
      - {rows: 100, center: [3.4, -1.3], sigma: 1.3}
      - {rows: 100, center: [8.7, -8.5], sigma: 1.3}
  - as: 9 apart, 5-D
    group: generated
    gaussians:
      - {rows: 100, center: [3.5, -5.1, 3.5, 1.9, 2.0]}
      - {rows: 100, center: [0.5, -1.1, -8.2, -2.0, -0.9]}
      - {rows: 100, center: [-2.7, 1.4, -1.3, 1.9, -2.1]}
      - {rows: 100, center: [1.6, 0.3, -0.6, -3.9, 4.5]}
      - {rows: 100, center: [-1.3, -4.3, 4.7, -2.9, -3.1]}
      - {rows: 100, center: [0.6, -5.0, -2.3, -6.3, -6.6]}
      - {rows: 100, center: [-0.0, -0.7, 4.4, 6.3, 1.0]}
      - {rows: 100, center: [1.4, -4.1, -1.6, 0.3, 3.4]}
      - {rows: 100, center: [2.1, -0.6, -0.7, -2.9, -4.9]}
  - as: 9 overlapping, 5-D
    group: generated
    gaussians:
      - {rows: 100, center: [1.2, 1.6, 2.3, 0.4, 1.6]}
      - {rows: 100, center: [1.1, -1.3, -0.1, 2.5, -4.3]}
      - {rows: 100, center: [3.2, -0.3, 2.1, -0.4, -3.0]}
      - {rows: 100, center: [-3.3, -1.4, -3.0, 1.7, -3.2]}
      - {rows: 100, center: [-3.9, 1.8, -0.5, -2.1, -1.5]}
      - {rows: 100, center: [-0.5, -0.2, -0.9, -5.5, -1.9]}
      - {rows: 100, center: [-3.0, -0.6, 0.7, -0.2, -0.6]}
      - {rows: 100, center: [-0.5, -4.2, 1.5, 1.4, 1.3]}
      - {rows: 100, center: [0.4, -2.0, -0.8, -0.6, -1.9]}
  - as: 9 uneven, 5-D
    group: generated
    gaussians:
      - {rows: 100, center: [1.5, -5.5, 2.6, 2.6, -2.6], sigma: 0.6}
      - {rows: 40, center: [0.9, 0.9, 0.4, 5.3, 0.4], sigma: 1.3}
      - {rows: 40, center: [-3.6, -3.5, 3.3, -4.7, 0.6], sigma: 0.6}
      - {rows: 40, center: [-4.6, 1.7, -0.4, 3.0, -4.4], sigma: 1.0}
      - {rows: 250, center: [-4.4, -0.9, -1.7, 3.6, -0.3], sigma: 1.3}
      - {rows: 100, center: [0.1, -0.9, 4.0, -6.5, -0.6], sigma: 0.6}
      - {rows: 250, center: [-4.1, -4.9, 5.6, 3.8, 2.9], sigma: 1.0}
      - {rows: 40, center: [-2.5, 1.5, 1.4, 0.1, 2.0], sigma: 0.6}
      - {rows: 100, center: [3.4, 2.2, 3.8, 3.3, -0.8], sigma: 0.6}

algorithms:
  - {name: fcm, grid: {n_clusters: [2, 3, 4, 5, 6, 7, 8, 9, 10]}}
metrics: [pc, mpc, pe, xie_beni, kwon, fukuyama_sugeno, pbmf, fuzzy_silhouette, squared_silhouette, li_yu, li_yu_printed]
repeats: 3

tables: [picks]
notes:
  - Real classes need not be clusters, so no index can be expected to find them all.

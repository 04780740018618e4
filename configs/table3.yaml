extends: table2.yaml
title: Table 3 of the DFCM paper, measured

# Each group has three datasets, in which one difficulty grows and the rest stays as it is.
datasets:
  # Two like clusters, ever closer.
  - {as: 4 sigma apart, group: Overlap, gaussians: [&round {rows: 500, center: [0, 0]}, {rows: 500, center: [4, 0]}]}
  - {as: 3 sigma apart, group: Overlap, gaussians: [*round, {rows: 500, center: [3, 0]}]}
  - {as: 2 sigma apart, group: Overlap, gaussians: [*round, {rows: 500, center: [2, 0]}]}
  # The same spread, and ever more rows in one cluster.
  - {as: rows 3 to 1, group: Densities, gaussians: [{rows: 750, center: [0, 0]}, {rows: 250, center: [4, 0]}]}
  - {as: rows 9 to 1, group: Densities, gaussians: [{rows: 900, center: [0, 0]}, {rows: 100, center: [4, 0]}]}
  - {as: rows 24 to 1, group: Densities, gaussians: [{rows: 960, center: [0, 0]}, {rows: 40, center: [4, 0]}]}
  # The same density, and one cluster ever wider. The centres are 2 (sigma + sigma) apart.
  - {as: widths 2 to 1, group: Sizes, gaussians: [{rows: 800, center: [0, 0], sigma: 2}, {rows: 200, center: [6, 0]}]}
  - {as: widths 3 to 1, group: Sizes, gaussians: [{rows: 900, center: [0, 0], sigma: 3}, {rows: 100, center: [8, 0]}]}
  - {as: widths 5 to 1, group: Sizes, gaussians: [{rows: 1000, center: [0, 0], sigma: 5}, {rows: 40, center: [12, 0]}]}
  # Ever less round.
  - as: ellipses 2 to 1
    group: Shapes
    gaussians:
      - {rows: 500, center: [0, 0], sigma: [2, 1]}
      - {rows: 500, center: [0, 5], sigma: [2, 1]}
  - as: ellipses 6 to 1
    group: Shapes
    gaussians:
      - {rows: 500, center: [0, 0], sigma: [6, 1]}
      - {rows: 500, center: [0, 5], sigma: [6, 1]}
  - as: a cluster in a U
    group: Shapes
    gaussians:
      - {rows: 400, center: [0, 1]}
      - {rows: 200, center: [-5, 0], sigma: [0.7, 2.5], label: U}
      - {rows: 200, center: [0, -5], sigma: [2.5, 0.7], label: U}
      - {rows: 200, center: [5, 0], sigma: [0.7, 2.5], label: U}
scale: none   # scaling would change the shapes

metrics: [accuracy]
tables: [ratings, results]
published: published/dfcm.yaml
calibrated: []
notes:
  - The paper gives its ratings in words alone. These datasets and the rule are ours, and others would give other ratings.

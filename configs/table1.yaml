title: Table 1 of the DFCM paper, from the data that its results fit
paper: dfcm
published: published/dfcm.yaml

datasets:
  - {name: iris, as: Iris}
  - {name: seeds, as: Seeds}
  - {name: tae, as: Tea}
  - {name: breast_tissue, as: Breast}
  - {name: wdbc, as: Cancer}
  - {name: wholesale_spending, as: Wholesale}
  - {name: appendicitis, as: Appendicitis}
  - {name: wisconsin_699, as: Wisconsin}

tables: [datasets]
notes:
  - The paper's heads "n" and "c" are swapped. Its values stand here under their right names.
  - {datasets: [Cancer, Wholesale, Wisconsin], text: these copies were found by what reproduces the FCM column of Table 2.}
  - {datasets: Wisconsin, text: "the paper's class sizes add up to 683, not to its 699 rows."}

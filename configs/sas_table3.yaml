title: Table 3 of the FCM-SAS paper
paper: fcm_sas

datasets:
  - {name: iris, as: Iris}
  - {name: wine, as: Wine}
  - {name: seeds, as: Seeds}
  - {name: wisconsin_683, as: Breast}
  - {name: glass, as: Glass}

tables: [datasets]
published:
  source: the FCM-SAS paper
  datasets:
    Iris: {rows: 150, features: 4, classes: 3, sizes: [50, 50, 50]}
    Wine: {rows: 178, features: 13, classes: 3, sizes: [59, 71, 48]}
    Seeds: {rows: 210, features: 7, classes: 3, sizes: [70, 70, 70]}
    Breast: {rows: 683, features: 9, classes: 2, sizes: [444, 239]}
    Glass: {rows: 214, features: 9, classes: 6, sizes: [70, 17, 76, 13, 9, 29]}

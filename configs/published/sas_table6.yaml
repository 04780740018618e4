# Shi, Zhuo and Lan 2019, "A Novel Fuzzy Clustering Algorithm Based on Similarity of Attribute
# Space", doi 10.11999/JEIT180974. Its "AR" is accuracy.
source: the FCM-SAS paper
single_run: true
metrics: [first_errors, suspects_right, suspects_wrong, suspects, relabelled_right, relabelled_wrong]
results:
  Iris: {FCM-SAS: [16, 29, 16, 45, 43, 2]}
  Seeds: {FCM-SAS: [21, 44, 19, 63, 48, 15]}
  Breast: {FCM-SAS: [43, 173, 27, 200, 191, 9]}
  Wine: {FCM-SAS: [9, 45, 8, 53, 47, 6]}
  Glass: {FCM-SAS: [126, 21, 42, 63, 45, 18]}

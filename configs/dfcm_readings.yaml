extends: table2.yaml
title: Three readings of DFCM and two of PCM, against Table 2 of the DFCM paper

algorithms:
  - {name: dfcm, as: DFCM}
  - {name: dfcm, as: As printed, published_as: DFCM, params: {size_counts: density}}
  - {name: sized_fcm, as: No density, published_as: DFCM}
  - {name: pcm, as: PCM}
  - {name: pcm, as: PCM early, published_as: PCM, params: {tol: 0, max_iter: 0}}
metrics: [accuracy, sum]

calibrated:
  - {algorithms: PCM early}
notes:
  - {algorithms: DFCM, text: a size counts rows. This reading is reconstructed; table2 uses it.}
  - {algorithms: As printed, text: "equation 11, where a size counts density mass but is set to a row count, so a dense cluster must shed rows."}
  - {algorithms: No density, text: "sized_fcm, which has the size constraint alone."}
  - {algorithms: PCM early, text: "the first typicalities, at FCM's centres. The paper does not say that it stopped early; this stop is shown because it comes near the paper's values."}

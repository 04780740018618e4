extends: figure1.yaml
title: Figure 2 of the DFCM paper, the objectives over 40 iterations

algorithms:
  - {name: fcm, as: FCM, params: &forty {tol: 0, max_iter: 40}}
  - {name: pcm, as: PCM, params: *forty}
  - {name: cfcm, as: CFCM, params: *forty}
  - {name: dfcm, as: DFCM, params: *forty}

figures: [convergence]
notes:
  - FCM starts from random memberships, and the others from FCM's converged centres.

extends: liu_chunks.yaml
title: Liu 2022, experiment 3. Added noise, at chunks of 50%
published: published/liu_noise.yaml

datasets:
  - {name: iris, noise: 0.05, as: IR 5%, group: 5% noise}
  - {name: wdbc, noise: 0.05, as: WB 5%, group: 5% noise}
  - {name: winequality_red, noise: 0.05, as: WR 5%, group: 5% noise}
  - {name: page_blocks, noise: 0.05, as: PB 5%, group: 5% noise}
  - {name: seeds, noise: 0.05, as: SE 5%, group: 5% noise}
  - {name: gas_sensor, noise: 0.05, as: GS 5%, group: 5% noise}
  - {name: iris, noise: 0.1, as: IR 10%, group: 10% noise}
  - {name: wdbc, noise: 0.1, as: WB 10%, group: 10% noise}
  - {name: winequality_red, noise: 0.1, as: WR 10%, group: 10% noise}
  - {name: page_blocks, noise: 0.1, as: PB 10%, group: 10% noise}
  - {name: seeds, noise: 0.1, as: SE 10%, group: 10% noise}
  - {name: gas_sensor, noise: 0.1, as: GS 10%, group: 10% noise}
  - {name: iris, noise: 0.2, as: IR 20%, group: 20% noise}
  - {name: wdbc, noise: 0.2, as: WB 20%, group: 20% noise}
  - {name: winequality_red, noise: 0.2, as: WR 20%, group: 20% noise}
  - {name: page_blocks, noise: 0.2, as: PB 20%, group: 20% noise}
  - {name: seeds, noise: 0.2, as: SE 20%, group: 20% noise}
  - {name: gas_sensor, noise: 0.2, as: GS 20%, group: 20% noise}
  - {name: iris, noise: 0.5, as: IR 50%, group: 50% noise}
  - {name: wdbc, noise: 0.5, as: WB 50%, group: 50% noise}
  - {name: winequality_red, noise: 0.5, as: WR 50%, group: 50% noise}
  - {name: page_blocks, noise: 0.5, as: PB 50%, group: 50% noise}
  - {name: seeds, noise: 0.5, as: SE 50%, group: 50% noise}
  - {name: gas_sensor, noise: 0.5, as: GS 50%, group: 50% noise}

params: {m: 2, init: random, n_init: 1, chunk: 0.5}
algorithms:
  - {name: spfcm, as: SPFCM}
  - {name: sphfcm, as: SPHFCM}
  - {name: spfcom, as: SPFCOM, params: &capped {max_iter: 30, inner_iter: 5}}
  - {name: spfrfcm, as: SPFRFCM, params: &random {fcm_start: false}}
  - {name: ofcm, as: OFCM}
  - {name: ohfcm, as: OHFCM}
  - {name: ofcom, as: OFCOM, params: *capped}
  - {name: ofrfcm, as: OFRFCM, params: *random}
metrics: [accuracy, f_measure]

claims:
  - text: With noise, SPFRFCM stays more accurate than SPFCM and SPHFCM.
    that: SPFRFCM
    beats: [SPFCM, SPHFCM]
    on: most
  - text: With noise, OFRFCM stays more accurate than OFCM and OHFCM.
    that: OFRFCM
    beats: [OFCM, OHFCM]
    on: most

notes:
  - >-
    The paper names its datasets by codes alone, so all six identities are inferred: IR, WB, WR and
    GS from its counts of features, and PB and SE from their initials. SE may be image segmentation.
  - The paper stops at a change of 1e-8 in the memberships. We stop on the centres, and cap FCOM's iterations, to save time.
  - The paper does not define its noise, so this kind is our choice.

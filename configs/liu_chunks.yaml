title: Liu 2022, experiments 1 and 2. Accuracy, features kept and time, by chunk size
paper: liu
published: published/liu_chunks.yaml

datasets:
  - {name: iris, as: IR}
  - {name: wdbc, as: WB}
  - {name: winequality_red, as: WR}
  - {name: page_blocks, as: PB}
  - {name: seeds, as: SE}
  - {name: gas_sensor, as: GS}
scale: none   # on min-max data, FRFCM drops few features

params: {m: 2, init: random, n_init: 1}
algorithms:
  - {name: spfcm, as: SPFCM, grid: &chunks {chunk: [0.05, 0.1, 0.2, 0.5]}}
  - {name: sphfcm, as: SPHFCM, grid: *chunks}
  - {name: spfcom, as: SPFCOM, params: &capped {max_iter: 30, inner_iter: 5}, grid: *chunks}
  - {name: spfrfcm, as: SPFRFCM, params: &random {fcm_start: false}, grid: *chunks}
  - {name: ofcm, as: OFCM, grid: *chunks}
  - {name: ohfcm, as: OHFCM, grid: *chunks}
  - {name: ofcom, as: OFCOM, params: *capped, grid: *chunks}
  - {name: ofrfcm, as: OFRFCM, params: *random, grid: *chunks}
metrics: [accuracy, f_measure, features, runtime]
repeats: 10

tables: [gains, claims, {kind: results, algorithms: down}]
claims:
  - {text: SPFRFCM is the most accurate single-pass method., that: SPFRFCM, beats: &single [SPFCM, SPHFCM, SPFCOM], on: average, datasets: &bundled [IR, WB, WR, PB, SE]}
  - {text: OFRFCM is the most accurate online method., that: OFRFCM, beats: [OFCM, OHFCM, OFCOM], on: average, datasets: *bundled}
  - {text: SPFRFCM is the fastest single-pass method on wide data., that: SPFRFCM, beats: *single, metric: runtime, datasets: [WB, GS]}
notes:
  - >-
    The paper names its datasets by codes alone, so all six identities are inferred: IR, WB, WR and
    GS from its counts of features, and PB and SE from their initials. SE may be image segmentation.
  - The paper stops at a change of 1e-8 in the memberships. We stop on the centres, and cap FCOM's iterations, to save time.
  - "Features kept in the paper, single-pass and online: IR 2 and 2; WB as few as 9 and 20; WR 3 and 10; PB all; GS about 22 and 120."
  - On its high-dimensional data, the paper's SPFRFCM takes 70.2%, 12.6% and 38.5% less time than SPFCOM, SPHFCM and SPFCM.

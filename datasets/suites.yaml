# Named lists of datasets, used as suite:NAME.
classic: [iris, wine, seeds, wdbc, wisconsin_683, glass, ecoli, new_thyroid, ionosphere, sonar, pima, vehicle, segment, breast_tissue, appendicitis]
small: [iris, wine, seeds, new_thyroid, glass, appendicitis]
large: [segment, yeast, winequality_red, page_blocks, pendigits]
generated: [set1, set2, set3, set4]

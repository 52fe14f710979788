"""The confusion matrix, precision, recall and Fβ of any classifier, at any threshold."""

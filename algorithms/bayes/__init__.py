"""Naive Bayes: Gaussian, multinomial, Bernoulli and categorical."""

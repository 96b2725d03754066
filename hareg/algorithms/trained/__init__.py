"""Disambiguators that learn from labelled sentences."""

LINEAR_METHODS = ("naive-bayes", "maxent", "ensemble")
NETWORK_METHODS = ("lstm", "cnn", "bilstm")
METHODS = (*LINEAR_METHODS, *NETWORK_METHODS, "auto")

"""The rules that learn: the perceptron, and potential functions."""

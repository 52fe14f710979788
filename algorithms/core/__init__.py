"""What every algorithm is made of: data, parameters, steps and runs."""

"""The proof that a fix to markup or a stylesheet changes only what it declares. `prover.Prover` is the entrance."""

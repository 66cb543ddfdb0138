"""The guided first game: what each step teaches, and what its learner can prove. No NumPy."""

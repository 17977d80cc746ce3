"""The explorers and the form on a projector: `python run.py demo`."""

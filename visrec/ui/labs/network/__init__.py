"""The steps that every lab with a pretrained rung shares."""

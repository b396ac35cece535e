"""What training modes share: a round of many small boards, its card, and its scores."""

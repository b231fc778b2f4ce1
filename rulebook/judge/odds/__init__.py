"""The odds page: reading a hand that is not finished, and showing each seat's chances."""

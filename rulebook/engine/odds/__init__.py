"""Each seat's chances from a hand that is not finished, if nobody folds."""

"""XGBoost, or extreme gradient boosting, as the library's exact method does it."""

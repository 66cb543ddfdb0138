"""The figures behind /healthz, /metrics and the dashboard's health panel."""

"""What keeps any network running: settings, the data folder, logs, retries and delivery."""

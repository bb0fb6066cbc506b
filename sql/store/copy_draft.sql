copy from database {{ draft | identifier }} to {{ catalog | identifier }} (schema)

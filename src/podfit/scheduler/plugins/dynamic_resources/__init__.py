"""DynamicResources. Modules other than `plugin` are imported only for pods that claim devices."""

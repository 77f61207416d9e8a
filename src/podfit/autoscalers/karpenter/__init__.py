"""A model of Karpenter 1.13 (API v1), including the EKS Auto Mode and AKS providers."""

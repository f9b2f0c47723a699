"""The versions that a script reads, so that its checks take the branch of their day."""

KERAS = "2.2.4"
TF_KERAS = "2.2.4-tf"

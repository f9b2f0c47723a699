"""The version that a script reads, so that its checks take the branch of their day."""

VERSION = "2.2.4-tf"

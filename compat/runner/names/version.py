"""The version that a script reads, so that its checks take their 1.15 branch."""

VERSION = "1.15.5"

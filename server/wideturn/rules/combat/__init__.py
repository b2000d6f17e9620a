"""Defences, attacks and damage."""

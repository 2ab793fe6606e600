from pathlib import Path

SAMPLE_PLAN = Path(__file__).with_name("sample-plan.png")

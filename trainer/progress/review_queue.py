"""What is waiting for review: the misses that have not been put right, and the skills that are due."""

from dataclasses import dataclass

from rulebook.engine.words import listed


@dataclass(frozen=True, slots=True)
class ReviewQueue:
    misses: int = 0
    skills: int = 0

    def __len__(self) -> int:
        return self.misses + self.skills

    def __str__(self) -> str:
        misses = f"{self.misses:,} {'miss' if self.misses == 1 else 'misses'} to put right"
        skills = f"{self.skills} {'skill' if self.skills == 1 else 'skills'} due"
        return listed(words for words, count in ((misses, self.misses), (skills, self.skills)) if count)

import { expect, test } from "vitest";
import { guessClip, isWayDown } from "./clip-names";

const listed = (text) => text.trim().split(/\s*,\s*/);

/** Clips named in the manner of each source, and what should play. Undefined means that none of them fits. */
const PACKS = {
  "a guard": [
    "Idle, Block_Attack, Sword_Attack_Overhead, Sit_Bench_Down, Sit_Bench_Idle, Lie_Down, Lie_Idle",
    { idle: "Idle", strike: "Sword_Attack_Overhead", sit: "Sit_Bench_Idle", lie: "Lie_Idle", fall: undefined },
  ],
  KayKit: [
    `1H_Melee_Attack_Chop, 1H_Ranged_Aiming, 1H_Ranged_Reload, 1H_Ranged_Shoot, 2H_Melee_Idle, Block, Block_Attack,
     Block_Hit, Death_A_Pose, Death_A, Hit_A, Jump_Idle, Idle_A, Interact, Lie_Down, Lie_Pose, Lie_Idle, Lie_StandUp,
     Pickaxe, PickUp, Push_Ups, Running_Strafe_Left, Running_A, Sit_Ups, Sit_Floor_Idle, Sit_Chair_Down, Sit_Chair_Pose,
     Sit_Chair_Idle, Sit_Chair_StandUp, T-Pose, Throw, Unarmed_Melee_Attack_Kick, Walking_Backwards, Walking_A, Digging`,
    {
      idle: "Idle_A",
      walk: "Walking_A",
      run: "Running_A",
      strike: "1H_Melee_Attack_Chop",
      aim: "1H_Ranged_Aiming",
      take: "PickUp",
      press: "Interact",
      dig: "Digging",
      sit: "Sit_Chair_Idle",
      lie: "Lie_Idle",
      fall: "Death_A",
    },
  ],
  "Quaternius's people": [
    listed(`Death, Gun_Shoot, HitRecieve, Idle_Gun, Idle, Idle_Gun_Pointing, Idle_Sword, Kick_Left, Punch_Left,
      Punch_Right, Run_Back, Run_Shoot, Run, Walk, Wave`)
      .map((name) => `RunnerArmature|${name}`)
      .join(),
    {
      idle: "RunnerArmature|Idle",
      run: "RunnerArmature|Run",
      strike: "RunnerArmature|Punch_Right",
      aim: "RunnerArmature|Idle_Gun_Pointing",
      point: undefined,
    },
  ],
  "Quaternius's library": [
    `A_TPose, Crouch_Fwd_Loop, Crouch_Idle_Loop, Death01, Hit_Chest, Idle_Talking_Loop, Idle_Torch_Loop, Idle_Loop,
     Jog_Fwd_Loop, PickUp_Table, Pistol_Aim_Down, Pistol_Aim_Up, Pistol_Aim_Neutral, Punch_Enter, Sitting_Enter,
     Sitting_Exit, Sitting_Talking_Loop, Sitting_Idle_Loop, Sword_Attack_RM, Sword_Attack, Walk_Formal_Loop, Walk_Loop`,
    {
      idle: "Idle_Loop",
      walk: "Walk_Loop",
      run: "Jog_Fwd_Loop",
      sneak: "Crouch_Fwd_Loop",
      crouch: "Crouch_Idle_Loop",
      talk: "Idle_Talking_Loop",
      aim: "Pistol_Aim_Neutral",
      "aim-up": "Pistol_Aim_Up",
      strike: "Sword_Attack",
      sit: "Sitting_Idle_Loop",
    },
  ],
  "Quaternius's animals": [
    "Attack_Kick, Attack_Headbutt, Gallop_Jump, Gallop, Idle_HitReact1, Jump_toIdle, Idle_Headlow, Walk",
    { idle: "Idle_Headlow", run: "Gallop", strike: "Attack_Headbutt" },
  ],
  Kenney: [
    `static, idle, walk, sprint, jump, fall, crouch, wheelchair-sit, sit, die, pick-up, emote-yes, holding-right-shoot,
     attack-kick-right, attack-melee-left, attack-melee-right, interact-left, interact-right`,
    {
      idle: "idle",
      run: "sprint",
      fall: "die",
      sit: "sit",
      take: "pick-up",
      talk: "emote-yes",
      aim: "holding-right-shoot",
      strike: "attack-melee-right",
      reach: "interact-right",
    },
  ],
  Mixamo: [
    `Falling Idle, Sitting Idle, Breathing Idle, Start Walking, Walking Backwards, Crouched Walking, Female Walk,
     Sit To Stand, Stand To Sit, Sitting Talking, Talking On Phone, Hit Reaction, Taking Punch, Cross Punch, Picking Up,
     Dying, Lying Down, Laying Idle, Looking Around, Button Pushing, Writing, Crouching Idle, Take 001, mixamo.com`,
    {
      idle: "Breathing Idle",
      walk: "Female Walk",
      sneak: "Crouched Walking",
      crouch: "Crouching Idle",
      sit: "Sitting Idle",
      talk: "Talking On Phone",
      strike: "Cross Punch",
      take: "Picking Up",
      fall: "Dying",
      lie: "Laying Idle",
      "look-around": "Looking Around",
      press: "Button Pushing",
      write: "Writing",
    },
  ],
  "other tools": [
    "Rig|walkcycle|BaseLayer, RUN, Survey, sitdown, pickup, Armature|mixamo.com|Layer0",
    { walk: "Rig|walkcycle|BaseLayer", run: "RUN", idle: "Survey", sit: "sitdown", take: "pickup" },
  ],
  "words that only begin alike": [
    "Standing Up, Standing Greeting, Rune, Site, Diet, Lieutenant, Digest, Hit, TakeDamage, Walk_Back, Take 001",
    Object.fromEntries(["idle", "run", "sit", "fall", "lie", "dig", "strike", "take", "walk"].map((each) => [each])),
  ],
};

test.each(Object.entries(PACKS))("clips are told by their names: %s", (_, [names, expected]) => {
  const guesses = Object.keys(expected).map((motion) => [motion, guessClip(motion, listed(names))]);
  expect(Object.fromEntries(guesses)).toStrictEqual(expected);
});

test("the way into a posture is told from staying in it", () => {
  const names = listed("Sit_Down, Stand To Sit, Lying Down, Sit_Idle, Lying Down Idle, Pistol_Aim_Down");
  expect(names.filter(isWayDown)).toEqual(["Sit_Down", "Stand To Sit", "Lying Down"]);
});

// The page in Simplified Chinese.

/** @type {Record<string, string>} */
export const chinese = {
  // The frame
  "Ruleset": "规则集", "Duel": "对决", "Table": "身份局", "Arena": "竞技场", "Battle": "对战", "Balance": "平衡性",
  "New battle": "新对局", "Open": "打开", "Keyboard": "键盘", "Light theme": "浅色主题", "Dark theme": "深色主题",
  "Starter pack": "入门包", "Watching for changes": "正在监视文件改动",
  "To watch a pack of your own, run: affray lab my-pack": "要监视你自己的内容包，请运行：affray lab my-pack",
  "{0} is larger than {1} MiB.": "{0} 超过了 {1} MiB。", "No battle yet": "还没有对局",
  "Start one, or open a recording.": "开始一局，或打开一份录像。",
  "Mend the pack and save it: the lab is watching.": "修正内容包并保存即可，改动会自动载入。", ", ": "、",

  // Starting a battle
  "You play": "你的位置", "Nobody: watch the bots": "不参与，观看电脑对战", "Bots": "电脑", "Random": "随机",
  "Greedy": "贪心", "Search": "搜索", "Deck of seat 0": "0 号位牌组", "Deck of seat 1": "1 号位牌组",
  "Seat 0, first": "0 号位，先手", "Seat 1, second": "1 号位，后手", "Seat 0, the lord": "0 号位，主公",
  "Seat {0}": "{0} 号位", "Seats": "人数", "Your general": "你的武将", "Dealt": "随机分配",
  "Drawn at random": "随机生成", "Team A": "A 队", "Team B": "B 队", "The first of team A": "A 队第一名角色",
  "Fighters in each team": "每队人数", "As listed": "按队伍文件", "Seed": "随机种子", "Start": "开始", "Cancel": "取消",
  "Close": "关闭", "Dismiss": "关闭提示",

  // Notices
  "The lab has stopped.": "实验室已停止。", "Start it again, and this page will find it.": "重新启动后，本页会自动连接。",
  "That did not work.": "操作未能完成。", "Reloaded.": "已重新载入。", "The battle so far is the same.": "至今的对局没有变化。",
  "Replayed under the present content.": "已按当前内容重演。", "It first differs at {0}.": "从{0}起出现不同。",
  "The replay stops at {0}.": "重演停在{0}。",
  "Abilities and statuses are swapped. Kinds of fighter change when the fight starts again.": "技能与状态已热替换。角色种类的改动在重新开战后生效。",
  "This battle keeps its old content.": "本局继续使用旧内容。", "Content failed after {0}.": "内容在{0}之后出错。",
  "Go there": "跳转", "Fight again": "重新开战", "The pack does not compile.": "内容包无法编译。",
  "The pack has warnings.": "内容包有警告。", "The last good content keeps running.": "继续运行上一份可用的内容。",
  "Error": "错误", "Warning": "警告",

  // The timeline
  "Timeline": "时间轴", "To the start": "回到开头", "To the end": "跳到结尾", "Step back": "后退一步",
  "Step forward": "前进一步", "Run": "运行", "Pause": "暂停", "Speed": "速度", "Branch": "分支", "Branches": "分支列表",
  "Branch {0}": "分支 {0}", "Main line": "主线", "Play on from here in a new branch": "从此处新建分支并继续",
  "Download": "下载", "move {0}": "第 {0} 步", "frame {0}": "第 {0} 帧", "{0} s": "{0} 秒",
  "The content changed in mid-fight, which no recording can hold. Fight it again under the present content to download it.": "内容在战斗中途改变，录像无法记录。按当前内容重新开战后即可下载。",

  // Keys
  "Everywhere": "通用", "Duel and table": "对决与身份局", "Space": "空格", "Run or pause": "运行或暂停",
  "Step back or forward": "后退或前进一步", "Close, or choose afresh": "关闭，或重新选择",
  "Go through the legal moves": "在合法操作间切换", "Make the move": "执行操作",
  "Move; the arrows do too": "移动，方向键亦可", "Use an ability": "使用技能", "Move the cell cursor": "移动格子光标",
  "Block or open that cell": "封锁或开放该格", "Walk to that cell": "走到该格", "Inspect another fighter": "查看其他角色",

  // Boards
  "You": "你", "Opponent": "对手", "Referee": "裁判", "See and play as": "视角", "Log": "日志",
  "Round {0}": "第 {0} 轮", "Opening": "开局", "Paused": "已暂停", "Replaying…": "回放中…",
  "The bots are playing…": "电脑行动中…", "A move here starts a branch": "在此行动将新建分支", "Victory": "胜利",
  "Defeat": "失败", "A draw": "平局", "Won by {0}": "{0}获胜", "Done": "完成", "Confirm {0}": "确认 {0} 项",
  "Keep all": "全部保留", "Choose one": "选择一项", "Choose a target": "选择目标", "Target {0}": "目标 {0}",
  "Hand": "手牌", "Health": "生命", "Energy": "充能", "Dice": "骰子", "Shield": "护盾", "Usage": "可用次数",
  "Duration": "持续", "Defeated": "倒下",

  // Duels
  "Your turn": "轮到你行动", "Mark the cards to put back": "选择要替换的手牌",
  "Mark the dice to roll again": "选择要重投的骰子", "Choose your active character": "选择出战角色",
  "End the round": "结束本轮", "Round ended": "已结束本轮", "Switch": "切换角色", "Tune a die": "元素调和",
  "Tune a die to {0}": "将一枚骰子调和为{0}", "Mark dice before a move to pay with them.": "行动前先选中骰子，即用它们支付。",
  "Supports": "支援区", "Summons": "召唤物", "Pile": "牌堆", "Hand: {0}": "手牌：{0}", "Dice: {0}": "骰子：{0}",
  "{0}, health {1} of {2}, energy {3} of {4}": "{0}，生命 {1}/{2}，充能 {3}/{4}", "Cryo": "冰", "Hydro": "水",
  "Pyro": "火", "Electro": "雷", "Anemo": "风", "Geo": "岩", "Dendro": "草", "Omni": "万能", "Physical": "物理",
  "Piercing": "穿透", "Void": "任意", "Aligned": "同色", "Legend": "秘传",

  // Tables
  "Your play phase": "你的出牌阶段", "Use a card?": "是否使用一张牌？", "Respond with a card?": "是否打出一张牌？",
  "Invoke it?": "是否发动？", "Which skill goes first?": "先结算哪个技能？", "Choose a card": "选择一张牌",
  "Choose a player": "选择一名角色", "End the play phase": "结束出牌", "Pass": "放弃", "Yes": "是", "No": "否",
  "Hidden": "暗牌", "A hidden card": "一张暗牌", "A hidden card of {0}": "{0}的一张暗牌", "A card": "一张牌",
  "Draw pile": "摸牌堆", "Discard pile": "弃牌堆", "Dying": "濒死", "Chained": "横置", "Turned over": "翻面",
  "Drunk": "酒", "{0} sealed": "{0}已废除", "{0}, seat {1}, health {2} of {3}": "{0}，{1} 号位，体力 {2}/{3}",
  "Judge": "判定", "Draw": "摸牌", "Play": "出牌", "Discard": "弃牌", "Finish": "结束", "Equip": "装备区",
  "Special": "私有牌堆", "Processing": "处理区", "Lord": "主公", "Loyalist": "忠臣", "Rebel": "反贼",
  "Renegade": "内奸", "Wei": "魏", "Shu": "蜀", "Wu": "吴", "Qun": "群", "God": "神", "Jin": "晋", "Spade": "黑桃",
  "Heart": "红桃", "Club": "梅花", "Diamond": "方块", "Weapon": "武器", "Armor": "防具", "Treasure": "宝物",

  // The arena
  "The arena from above": "竞技场俯视图", "Ready": "准备就绪", "Fighting": "战斗中", "Control": "操控",
  "Let go": "交给电脑", "Position": "位置", "Poise": "韧性", "Stamina": "耐力", "Hits": "命中记录",
  "No ability under way": "未在使用技能", "Windup": "前摇", "Active": "生效", "Recover": "后摇", "Flinch": "受击",
  "Stagger": "踉跄", "Knockdown": "击倒", "Death": "死亡", "Guard": "格挡", "Parry": "招架", "Invulnerable": "无敌",
  "{0} move · click a cell to block it · right-click to walk there": "{0} 移动 · 点击格子封锁 · 右键走到该格",
  "Click a cell to block it, or a fighter to inspect it.": "点击格子将其封锁，点击角色查看详情。",

  // Explanations
  "Why": "原因", "Why?": "为什么？", "Click a figure or a trigger to see why.": "点击数值或触发效果，查看原因。",
  "Click a figure to see why.": "点击数值，查看原因。",
  "No line of the pack is behind this entry.": "这一条不来自内容包中的代码。", "Base": "基础", "Retype": "改变类型",
  "Increase": "增加", "Multiply": "倍率", "Decrease": "减少", "Reaction": "元素反应", "Card": "卡牌", "Source": "来源",
  "Victim": "受伤者", "{0}: damage is {1}": "{0}：伤害为 {1}", "on {0}": "事件 {0}", "cue {0}": "表现 {0}",
  "{0} does not fire: {1}": "{0} 未触发：{1}", "its condition is false": "条件不成立",
  "its uses are spent": "次数已用尽", "it was declined": "选择不发动", "it is not in force": "已失效",
  "{0} {1} {2} damage": "{0} {1} {2}伤害", "{0} {1} health": "{0} {1} 生命",
  "{0} {1} health, {2} left": "{0} {1} 生命，剩余 {2}", "{0} enters": "{0} 入场", "{0} leaves": "{0} 离场",
  "{0} enters the hand": "{0} 加入手牌", "{0} overflows the hand": "{0} 因手牌已满而弃置",
  "{0} becomes active": "{0} 出战", "{0} is defeated": "{0} 倒下",
  "{0} takes the place of {1}": "{0} 取代了 {1}", "{0}: {1} is {2}": "{0}：{1}变为 {2}", "A new die": "获得一枚骰子",
  "A new die: {0}": "获得骰子：{0}", "{0}'s turn": "{0} 的回合", "{0} uses {1}": "{0} 使用 {1}",
  "{0} uses {1} on {2}": "{0} 对 {2} 使用 {1}", "{0} responds with {1}": "{0} 打出 {1}",
  "{0} has at most {1} health": "{0} 的体力上限为 {1}", "{0} turns over": "{0} 翻面",
  "{0} is chained": "{0} 被横置", "{0} is freed": "{0} 被重置", "{0} is dying": "{0} 进入濒死",
  "{0} dies: {1}": "{0} 阵亡，身份是{1}", "The judgement is {0}": "判定结果为 {0}",
  "{0} phase is skipped": "跳过{0}阶段", "{0} → {1}": "{0} → {1}", "{0} of {1}": "{1} 的{0}",
  "{0} is revived": "{0} 复活", "{0} gains {1}": "{0} 获得 {1}", "{0} loses {1}": "{0} 失去 {1}",

  // Balance
  "How strong is everything?": "谁强谁弱？",
  "Let bots play a batch. The figures describe the bots that played.": "让电脑进行一批对局。数据反映的是参战电脑的水平。",
  "Games": "局数", "Usual": "默认", "By card and skill": "按卡牌与技能统计", "Yes, slower": "是，较慢",
  "Run the batch": "开始模拟", "Playing…": "模拟中…", "Progress": "进度", "{0} of {1} games": "{0} / {1} 局",
  "Cancelled": "已取消", "The pack has changed since": "此后内容包已改动", "Matchups": "对阵胜率",
  "Generals by role": "武将在各身份的胜率", "A heat map needs two decks or teams.": "热力图需要至少两套牌组或两支队伍。",
  "The row's win rate against the column. Click a cell to watch one of its games.": "行对列的胜率。点击格子观看其中一局。",
  "Each general's win rate in each role. Click a cell to watch one of its games.": "每名武将在每种身份下的胜率。点击格子观看其中一局。",
  "{0} against {1}": "{0} 对 {1}", "{0} as {1}": "{0} 作为 {1}", "{0} won, {1} lost": "{0} 胜，{1} 负",
  "Weaker": "较弱", "Stronger": "较强", "Win rate": "胜率", "95% interval": "95% 置信区间", "Decks": "牌组",
  "Teams": "队伍", "Roles": "身份", "Generals": "武将", "Characters": "角色", "Kinds of fighter": "角色种类",
  "Cards": "卡牌", "Skills": "技能", "Games that ended in an error: {0}": "因错误而结束的对局：{0}",
};

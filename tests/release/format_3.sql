-- A well-used database of format 3. Never edit it: later formats must still open it.
BEGIN TRANSACTION;
CREATE TABLE accounts (
    network TEXT NOT NULL,
    user TEXT NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    PRIMARY KEY (network, user)
) WITHOUT ROWID;
INSERT INTO "accounts" VALUES('telegram','gino',1);
INSERT INTO "accounts" VALUES('matrix','@bea:example.org',2);
INSERT INTO "accounts" VALUES('matrix','@ada:example.org',3);
INSERT INTO "accounts" VALUES('telegram','ada',3);
CREATE TABLE cards (
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    title TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (table_id, key)
) WITHOUT ROWID;
INSERT INTO "cards" VALUES(1,'duelli','Duelli','chi sfida tira per primo');
CREATE TABLE changes (
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    step INTEGER NOT NULL,
    subject TEXT NOT NULL,
    person INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    owner INTEGER REFERENCES people(id) ON DELETE CASCADE,
    earlier BLOB NOT NULL,
    at REAL NOT NULL,
    deleted TEXT NOT NULL, -- the folded name of the sheet, if the change deleted one
    PRIMARY KEY (table_id, step, subject)
);
INSERT INTO "changes" VALUES(1,1,'sheet 1',3,3,X'7B2274797065223A224561726C6965725368656574222C22636861726163746572223A312C2272616E6B223A312C227368656574223A6E756C6C7D',1800000060.0,'');
INSERT INTO "changes" VALUES(1,2,'sheet 2',2,2,X'7B2274797065223A224561726C6965725368656574222C22636861726163746572223A322C2272616E6B223A322C227368656574223A6E756C6C7D',1800000080.0,'');
INSERT INTO "changes" VALUES(1,3,'sheet 3',1,NULL,X'7B2274797065223A224561726C6965725368656574222C22636861726163746572223A332C2272616E6B223A332C227368656574223A6E756C6C7D',1800000100.0,'');
INSERT INTO "changes" VALUES(1,4,'EarlierConditions',1,NULL,X'7B2274797065223A224561726C696572436F6E646974696F6E73222C22636F6E646974696F6E73223A5B5D7D',1800000120.0,'');
INSERT INTO "changes" VALUES(1,5,'roll 3 fendente',3,3,X'7B2274797065223A224561726C6965725361766564526F6C6C222C226B6579223A2266656E64656E7465222C22726F6C6C223A6E756C6C7D',1800000200.0,'');
INSERT INTO "changes" VALUES(1,6,'sheet 1',3,3,X'7B2274797065223A224561726C6965725368656574222C22636861726163746572223A312C2272616E6B223A312C227368656574223A7B226E616D65223A224D697274696C6C61222C2261747472696275746573223A7B227374223A31312E302C226478223A31332E302C226971223A31322E302C226874223A31302E307D2C22747261697473223A5B7B226E616D65223A225363617373696E617265222C226B6579223A226C6F636B7069636B696E67222C226C6576656C223A31347D2C7B226E616D65223A224E756F74617265222C226B6579223A227377696D6D696E67222C226C6576656C223A31307D5D7D7D',1800000380.0,'');
INSERT INTO "changes" VALUES(1,7,'EarlierTurns',1,NULL,X'7B2274797065223A224561726C6965725475726E73222C227475726E73223A6E756C6C2C22706173736564223A66616C73657D',1800000540.0,'');
INSERT INTO "changes" VALUES(1,8,'sheet 1',3,3,X'7B2274797065223A224561726C6965725368656574222C22636861726163746572223A312C2272616E6B223A312C227368656574223A7B226E616D65223A224D697274696C6C61222C2261747472696275746573223A7B227374223A31312E302C226478223A31332E302C226971223A31322E302C226874223A31302E307D2C22747261697473223A5B7B226E616D65223A225363617373696E617265222C226B6579223A226C6F636B7069636B696E67222C226C6576656C223A31347D2C7B226E616D65223A224E756F74617265222C226B6579223A227377696D6D696E67222C226C6576656C223A31307D5D2C2266705F6C6F7374223A317D7D',1800000560.0,'');
CREATE TABLE characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    owner INTEGER REFERENCES people(id) ON DELETE CASCADE, -- NULL for an NPC
    rank INTEGER NOT NULL, -- a player's character of highest rank is the one in play
    sheet BLOB NOT NULL,
    UNIQUE (table_id, key)
);
INSERT INTO "characters" VALUES(1,1,'mirtilla','Mirtilla',3,1,X'7B226E616D65223A224D697274696C6C61222C2261747472696275746573223A7B227374223A31312E302C226478223A31332E302C226971223A31322E302C226874223A31302E307D2C22747261697473223A5B7B226E616D65223A225363617373696E617265222C226B6579223A226C6F636B7069636B696E67222C226C6576656C223A31347D2C7B226E616D65223A224E756F74617265222C226B6579223A227377696D6D696E67222C226C6576656C223A31307D5D2C2266705F6C6F7374223A312C226C6F6164223A31302E307D');
INSERT INTO "characters" VALUES(2,1,'grog','Grog',2,2,X'7B226E616D65223A2247726F67222C2261747472696275746573223A7B227374223A31342C226478223A31302C226971223A392C226874223A31327D7D');
INSERT INTO "characters" VALUES(3,1,'orco','Orco',NULL,3,X'7B226E616D65223A224F72636F222C2261747472696275746573223A7B227374223A31372C226478223A392C226874223A31327D7D');
CREATE TABLE chats (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    network TEXT NOT NULL,
    chat TEXT NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    title TEXT NOT NULL DEFAULT '',
    private_to INTEGER REFERENCES people(id) ON DELETE SET NULL,
    lang TEXT,
    last_lang TEXT,
    thread TEXT,
    gone INTEGER NOT NULL DEFAULT 0,
    moved INTEGER NOT NULL DEFAULT 0,
    outage_told_at REAL NOT NULL DEFAULT 0,
    unknown_command_at REAL NOT NULL DEFAULT 0,
    UNIQUE (network, chat)
);
INSERT INTO "chats" VALUES(1,'telegram','-100',1,'Venerdì',NULL,NULL,'it',NULL,0,0,0.0,0.0);
INSERT INTO "chats" VALUES(2,'matrix','!room',1,'Friday',NULL,'en','en',NULL,0,0,0.0,0.0);
INSERT INTO "chats" VALUES(3,'telegram','ada',3,'',3,NULL,'it',NULL,0,0,0.0,0.0);
CREATE TABLE codes (
    code TEXT PRIMARY KEY,
    purpose TEXT NOT NULL,
    subject INTEGER NOT NULL,
    expires_at REAL NOT NULL,
    UNIQUE (purpose, subject)
) WITHOUT ROWID;
CREATE TABLE conditions (
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    value INTEGER NOT NULL,
    scene_wide INTEGER NOT NULL,
    synonyms TEXT NOT NULL, -- folded, with commas between
    PRIMARY KEY (table_id, key)
) WITHOUT ROWID;
INSERT INTO "conditions" VALUES(1,'buio','buio',-5,0,'oscurita,tenebre,tenebra,dark,darkness');
CREATE TABLE cursors (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "cursors" VALUES('offset','903');
CREATE TABLE handled (
    id INTEGER PRIMARY KEY,
    chat_id INTEGER NOT NULL,
    message TEXT NOT NULL,
    person_id INTEGER NOT NULL,
    at REAL NOT NULL,
    answer BLOB,
    UNIQUE (chat_id, message)
);
INSERT INTO "handled" VALUES(1,1,'901',1,1800000660.0,X'85A6696E74656E74A464696365A46C616E67A26974A5666163747383A5746F74616C04A36D696E01A36D617864A77265706C6965739286A26964D9206437303539323630336563366335646339653534356134303861393230626365A2746F83A76E6574776F726BA874656C656772616DA46B696E64A463686174A26964A42D313030A46C616E67A26974A57370616E739492ADF09F8EB22047696E6F20C2B720A5706C61696E92A53164313030A5706C61696E92A10AA5706C61696E92A134A4626F6C64A7627574746F6E739282A56C6162656CA85065726368C3A93FA474657874A72F70657263686582A56C6162656CA6526974697261A474657874A72F616E636F7261A7616E7377657273A339303185A26964D9203634376235373930363337353061313564653435656633313332396362653066A2746F83A76E6574776F726BA66D6174726978A46B696E64A463686174A26964A521726F6F6DA46C616E67A2656EA57370616E739A92A5F09F949720A5706C61696E92A447696E6FA66974616C696392A72C2066726F6D20A66974616C696392B356656E657264C3AC202854656C656772616D29A66974616C696392A320C2BBA5706C61696E92A10AA5706C61696E92ADF09F8EB22047696E6F20C2B720A5706C61696E92A53164313030A5706C61696E92A10AA5706C61696E92A134A4626F6C64A7627574746F6E739282A56C6162656CA45768793FA474657874A42F77687982A56C6162656CAA526F6C6C20616761696EA474657874A62F616761696EA96475706C6963617465C2');
INSERT INTO "handled" VALUES(2,1,'902',3,1800000660.0,X'85A6696E74656E74A46E6F6E65A46C616E67A26974A5666163747380A77265706C69657390A96475706C6963617465C2');
CREATE TABLE luck (
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    die INTEGER NOT NULL,
    result INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (table_id, person, die, result)
) WITHOUT ROWID;
CREATE TABLE members (
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    chat_id INTEGER NOT NULL,
    network TEXT NOT NULL,
    user TEXT NOT NULL,
    anonymous INTEGER NOT NULL,
    PRIMARY KEY (table_id, person_id)
) WITHOUT ROWID;
INSERT INTO "members" VALUES(1,1,'Gino',1,'telegram','gino',0);
INSERT INTO "members" VALUES(1,2,'Bea',2,'matrix','@bea:example.org',0);
INSERT INTO "members" VALUES(1,3,'Ada',1,'telegram','ada',0);
INSERT INTO "members" VALUES(3,3,'Ada',3,'telegram','ada',0);
CREATE TABLE offered_levels (
    person INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    sheet BLOB NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (person, table_id)
) WITHOUT ROWID;
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    network TEXT NOT NULL,
    kind TEXT NOT NULL,
    address TEXT NOT NULL,
    rank INTEGER NOT NULL,
    reply_id TEXT NOT NULL,
    person_id INTEGER NOT NULL,
    at REAL NOT NULL,
    parcel BLOB NOT NULL
);
INSERT INTO "outbox" VALUES(1,'telegram','chat','-100',1,'d70592603ec6c5dc9e545a408a920bce',1,1800000660.0,X'82A57265706C7986A26964D9206437303539323630336563366335646339653534356134303861393230626365A2746F83A76E6574776F726BA874656C656772616DA46B696E64A463686174A26964A42D313030A46C616E67A26974A57370616E739492ADF09F8EB22047696E6F20C2B720A5706C61696E92A53164313030A5706C61696E92A10AA5706C61696E92A134A4626F6C64A7627574746F6E739282A56C6162656CA85065726368C3A93FA474657874A72F70657263686582A56C6162656CA6526974697261A474657874A72F616E636F7261A7616E7377657273A3393031A77375626A65637482A7726F6C6C5F69640FAB7175657374696F6E5F6964C0');
INSERT INTO "outbox" VALUES(2,'matrix','chat','!room',1,'647b579063750a15de45ef31329cbe0f',1,1800000660.0,X'83A57265706C7985A26964D9203634376235373930363337353061313564653435656633313332396362653066A2746F83A76E6574776F726BA66D6174726978A46B696E64A463686174A26964A521726F6F6DA46C616E67A2656EA57370616E739A92A5F09F949720A5706C61696E92A447696E6FA66974616C696392A72C2066726F6D20A66974616C696392B356656E657264C3AC202854656C656772616D29A66974616C696392A320C2BBA5706C61696E92A10AA5706C61696E92ADF09F8EB22047696E6F20C2B720A5706C61696E92A53164313030A5706C61696E92A10AA5706C61696E92A134A4626F6C64A7627574746F6E739282A56C6162656CA45768793FA474657874A42F77687982A56C6162656CAA526F6C6C20616761696EA474657874A62F616761696EA77375626A65637482A7726F6C6C5F69640FAB7175657374696F6E5F6964C0A4636F7079C3');
INSERT INTO "outbox" VALUES(3,'matrix','chat','!room',2,'387f7e5333e8560171b53a9f1726da63',3,1800000660.0,X'82A57265706C7984A26964D9203338376637653533333365383536303137316235336139663137323664613633A2746F83A76E6574776F726BA66D6174726978A46B696E64A463686174A26964A521726F6F6DA46C616E67A2656EA57370616E739392A5F09F92AC20A5706C61696E92A3416461A4626F6C6492D922202854656C656772616D2920C2BB2063686920706F727461206C612070697A7A613FA5706C61696EA4636F7079C3');
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lang TEXT,
    secrets INTEGER NOT NULL DEFAULT 0,
    picked_table INTEGER REFERENCES tables(id) ON DELETE SET NULL
);
INSERT INTO "people" VALUES(1,'it',1,1);
INSERT INTO "people" VALUES(2,'en',0,NULL);
INSERT INTO "people" VALUES(3,'it',0,NULL);
CREATE TABLE posts (
    id INTEGER PRIMARY KEY,
    network TEXT NOT NULL,
    kind TEXT NOT NULL,
    address TEXT NOT NULL,
    message TEXT NOT NULL,
    roll_id INTEGER,
    question_id INTEGER,
    at REAL NOT NULL,
    UNIQUE (network, kind, address, message)
);
INSERT INTO "posts" VALUES(1,'telegram','chat','-100','5877cc6bb13a534e774006768150b15c',NULL,2,1800000620.0);
INSERT INTO "posts" VALUES(2,'matrix','chat','!room','7ce8a0712c80b906a8eda61b064b0e15',NULL,2,1800000620.0);
INSERT INTO "posts" VALUES(3,'telegram','chat','-100','900',NULL,3,1800000640.0);
CREATE TABLE presences (
    person_id INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats(id) ON DELETE CASCADE,
    PRIMARY KEY (person_id, chat_id)
) WITHOUT ROWID;
INSERT INTO "presences" VALUES(1,1);
INSERT INTO "presences" VALUES(3,1);
INSERT INTO "presences" VALUES(2,2);
INSERT INTO "presences" VALUES(3,2);
INSERT INTO "presences" VALUES(3,3);
CREATE TABLE questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    asker_id INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    chat_id INTEGER NOT NULL,
    asked_at REAL NOT NULL,
    bare_until REAL NOT NULL,
    pending TEXT NOT NULL
);
INSERT INTO "questions" VALUES(2,1,2,1,1,1800000620.0,1800087020.0,'{"kind":"call","request":{"type":"SuccessRoll","check":{"name":"Percezione","key":"per","modifiers":[{"value":-1}],"who":"Grog"}}}');
INSERT INTO "questions" VALUES(3,1,3,3,1,1800000640.0,1800000940.0,'{"kind":"number","request":{"type":"SuccessRoll","check":{"name":"Ukulele","key":"ukulele","modifiers":[{"value":-3}]}},"path":["check","level"]}');
CREATE TABLE rolls (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    keeper INTEGER NOT NULL,
    number INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    chat_id INTEGER NOT NULL,
    at REAL NOT NULL,
    play TEXT NOT NULL
);
INSERT INTO "rolls" VALUES(1,1,0,1,3,1,1800000220.0,'{"request":{"type":"SuccessRoll","check":{"name":"Scassinare","key":"lockpicking","level":14,"modifiers":[{"value":-2}],"who":"Mirtilla"}},"dice":[[6,2],[6,5],[6,5]],"house":{"naturals":true},"asked":{"type":"SuccessRoll","check":{"name":"Scassinare","key":"lockpicking","modifiers":[{"value":-2}]}},"given":true,"corrected":true}');
INSERT INTO "rolls" VALUES(2,1,0,2,3,1,1800000260.0,'{"request":{"type":"DiceRoll","expression":{"type":"Sum","terms":[{"sign":"+","operand":{"type":"Dice","count":4,"sides":6,"operators":[{"kind":"keep_highest","value":3}]}},{"sign":"+","operand":{"type":"Product","first":{"type":"Brackets","inner":{"type":"Sum","terms":[{"sign":"+","operand":{"type":"Dice","count":1,"sides":4}},{"sign":"+","operand":{"type":"Number","value":1}}]}},"factors":[{"operator":"*","operand":{"type":"Number","value":2}}]}}]}},"dice":[[6,6],[6,1],[6,4],[6,3],[4,2]],"house":{"naturals":true},"given":true}');
INSERT INTO "rolls" VALUES(3,1,0,3,3,1,1800000280.0,'{"request":{"type":"D20Check","modifiers":[{"value":1}],"target":25},"dice":[[20,20]],"house":{"naturals":true},"given":true}');
INSERT INTO "rolls" VALUES(4,1,0,4,3,1,1800000300.0,'{"request":{"type":"Contest","kind":"quick","sides":[{"name":"DE","key":"dx","level":12},{"name":"DE","key":"dx","level":14}]},"dice":[[6,3],[6,3],[6,3],[6,6],[6,5],[6,4]],"house":{"naturals":true},"given":true}');
INSERT INTO "rolls" VALUES(5,1,0,5,3,1,1800000320.0,'{"request":{"type":"Contest","kind":"regular","sides":[{"name":"FO","key":"st","level":13},{"name":"FO","key":"st","level":11}]},"dice":[[6,3],[6,3],[6,3],[6,3],[6,3],[6,3],[6,3],[6,3],[6,3],[6,6],[6,5],[6,4]],"house":{"naturals":true},"given":true}');
INSERT INTO "rolls" VALUES(6,1,0,6,3,1,1800000340.0,'{"request":{"type":"Attempts","check":{"name":"Scassinare","key":"lockpicking","level":9,"who":"Mirtilla"},"tries":5},"dice":[[6,5],[6,5],[6,4],[6,1],[6,2],[6,3]],"house":{"naturals":true},"asked":{"type":"Attempts","check":{"name":"Scassinare","key":"lockpicking","level":9},"tries":5},"given":true}');
INSERT INTO "rolls" VALUES(7,1,0,7,3,1,1800000360.0,'{"request":{"type":"Several","steps":[{"request":{"type":"SuccessRoll","check":{"name":"Spada","key":"broadsword","level":14,"who":"Mirtilla"}}},{"request":{"type":"DiceRoll","expression":{"type":"Sum","terms":[{"sign":"+","operand":{"type":"Dice","count":2,"sides":6}},{"sign":"+","operand":{"type":"Number","value":1}}]}},"only_if":"success"}]},"dice":[[6,3],[6,3],[6,3],[6,5],[6,6]],"house":{"naturals":true},"asked":{"type":"Several","steps":[{"request":{"type":"SuccessRoll","check":{"name":"Spada","key":"broadsword","level":14}}},{"request":{"type":"DiceRoll","expression":{"type":"Sum","terms":[{"sign":"+","operand":{"type":"Dice","count":2,"sides":6}},{"sign":"+","operand":{"type":"Number","value":1}}]}},"only_if":"success"}]},"given":true}');
INSERT INTO "rolls" VALUES(8,1,0,8,3,1,1800000380.0,'{"request":{"type":"Run","pace":"sprint","seconds":30.0,"body":{"who":"Mirtilla","st":11,"dx":13,"ht":10,"move":5,"basic_lift":12,"fp":10,"max_fp":10,"hp":11,"max_hp":11},"played":true},"dice":[[6,5],[6,5],[6,4],[6,1],[6,2],[6,3]],"house":{"naturals":true},"asked":{"type":"Run","pace":"sprint","seconds":30.0,"body":{},"played":true},"given":true}');
INSERT INTO "rolls" VALUES(9,1,0,9,3,1,1800000400.0,'{"request":{"type":"Swim","seconds":180.0,"body":{"who":"Mirtilla","st":11,"dx":13,"ht":10,"move":5,"basic_lift":12,"fp":9,"max_fp":10,"hp":11,"max_hp":11,"skill":10},"played":true},"dice":[[6,3],[6,3],[6,3]],"house":{"naturals":true},"asked":{"type":"Swim","seconds":180.0,"body":{},"played":true},"given":true}');
INSERT INTO "rolls" VALUES(10,1,0,10,3,1,1800000420.0,'{"request":{"type":"Climb","surface":"stone_wall","height":3.0,"body":{"who":"Mirtilla","st":11,"dx":13,"ht":10,"move":5,"basic_lift":12,"fp":9,"max_fp":10,"hp":11,"max_hp":11,"skill":15},"played":true},"dice":[[6,3],[6,3],[6,3]],"house":{"naturals":true},"asked":{"type":"Climb","surface":"stone_wall","height":3.0,"body":{"skill":15},"played":true},"given":true}');
INSERT INTO "rolls" VALUES(11,1,0,11,1,1,1800000440.0,'{"request":{"type":"Party","requests":[{"type":"SuccessRoll","check":{"name":"Percezione","key":"per","level":12,"modifiers":[{"value":-2}],"who":"Mirtilla"}},{"type":"SuccessRoll","check":{"name":"Percezione","key":"per","level":9,"modifiers":[{"value":-2}],"who":"Grog"}}],"left_out":[]},"dice":[[6,3],[6,3],[6,3],[6,4],[6,4],[6,4]],"house":{"naturals":true},"asked":{"type":"PartyRoll","request":{"type":"SuccessRoll","check":{"name":"Percezione","key":"per","modifiers":[{"value":-2}]}}},"given":true}');
INSERT INTO "rolls" VALUES(12,1,0,12,2,2,1800000480.0,'{"request":{"type":"Contest","kind":"quick","sides":[{"name":"FO","key":"st","level":11,"who":"Mirtilla"},{"name":"FO","key":"st","level":14,"who":"Grog"}]},"dice":[[6,3],[6,3],[6,3],[6,3],[6,3],[6,3]],"house":{"naturals":true},"asked":{"type":"Challenge","kind":"quick","mine":{"name":"FO","key":"st","level":11,"who":"Mirtilla"},"theirs":{"name":"FO","key":"st","who":"Grog"}},"given":true}');
INSERT INTO "rolls" VALUES(13,1,0,13,2,2,1800000500.0,'{"request":{"type":"DiceRoll","expression":{"type":"Dice","count":1,"sides":1}},"dice":[[1,1]],"house":{"naturals":true}}');
INSERT INTO "rolls" VALUES(14,1,1,1,1,1,1800000520.0,'{"request":{"type":"DiceRoll","expression":{"type":"Dice","count":1,"sides":1000}},"dice":[[1000,777]],"house":{"naturals":true},"given":true,"by_gm":true}');
INSERT INTO "rolls" VALUES(15,1,0,14,1,1,1800000660.0,'{"request":{"type":"DiceRoll","expression":{"type":"Dice","count":1,"sides":100}},"dice":[[100,4]],"house":{"naturals":true},"given":true}');
CREATE TABLE saved_rolls (
    person INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    table_id INTEGER NOT NULL REFERENCES tables(id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    phrase TEXT NOT NULL,
    PRIMARY KEY (person, table_id, key)
) WITHOUT ROWID;
INSERT INTO "saved_rolls" VALUES(3,1,'fendente','fendente','2d+1');
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    gm_id INTEGER REFERENCES people(id) ON DELETE SET NULL,
    house TEXT NOT NULL DEFAULT '{}',
    relay INTEGER NOT NULL DEFAULT 0,
    linked INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "tables" VALUES(1,1,'{"naturals":true}',1,1);
INSERT INTO "tables" VALUES(3,NULL,'{}',0,0);
CREATE TABLE turn_orders (
    table_id INTEGER PRIMARY KEY REFERENCES tables(id) ON DELETE CASCADE,
    state BLOB NOT NULL
);
INSERT INTO "turn_orders" VALUES(1,X'7B2273797374656D223A226775727073222C226669676874657273223A5B7B2273636F7265223A352E37352C22636861726163746572223A312C22746965627265616B223A31337D2C7B2273636F7265223A352E352C22636861726163746572223A322C22746965627265616B223A31307D2C7B2273636F7265223A352E32352C22636861726163746572223A332C22746965627265616B223A392C22636F6E6365616C6564223A747275657D5D2C22706F736974696F6E223A302C22726F756E64223A317D');
CREATE TABLE wrong_guesses (
    network TEXT NOT NULL,
    user TEXT NOT NULL,
    chat_id INTEGER NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX people_by_picked_table ON people(picked_table) WHERE picked_table IS NOT NULL;
CREATE INDEX accounts_by_person ON accounts(person_id);
CREATE INDEX tables_by_gm ON tables(gm_id) WHERE gm_id IS NOT NULL;
CREATE INDEX chats_by_table ON chats(table_id);
CREATE INDEX chats_by_person ON chats(private_to) WHERE private_to IS NOT NULL;
CREATE INDEX members_by_person ON members(person_id);
CREATE INDEX presences_by_chat ON presences(chat_id);
CREATE INDEX rolls_in_order ON rolls(table_id, keeper, number);
CREATE INDEX rolls_by_person ON rolls(person_id, table_id, keeper, number);
CREATE INDEX questions_by_person ON questions(person_id, bare_until);
CREATE INDEX questions_by_asker ON questions(asker_id);
CREATE INDEX questions_by_table ON questions(table_id);
CREATE INDEX outbox_in_order ON outbox(network, kind, address, rank);
CREATE INDEX characters_by_owner ON characters (owner, table_id, rank);
CREATE INDEX saved_rolls_by_table ON saved_rolls (table_id);
CREATE INDEX offered_levels_by_table ON offered_levels (table_id);
CREATE INDEX changes_by_person ON changes (person);
CREATE INDEX changes_by_owner ON changes (owner);
CREATE INDEX luck_by_person ON luck (person);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tables',3);
INSERT INTO "sqlite_sequence" VALUES('chats',3);
INSERT INTO "sqlite_sequence" VALUES('people',4);
INSERT INTO "sqlite_sequence" VALUES('characters',3);
INSERT INTO "sqlite_sequence" VALUES('rolls',15);
INSERT INTO "sqlite_sequence" VALUES('questions',3);
COMMIT;
PRAGMA user_version = 3;

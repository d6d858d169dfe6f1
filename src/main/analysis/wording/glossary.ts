// Words that mean the same in a developer's request. The first of each row stands for the rest. Some agents summarise
// in English whatever the person wrote, so the Chinese words are what lets the two be compared.
const ROWS = `
dependency dependencies dep deps library libraries lib libs gem crate 依赖 第三方库 第三方包 库
regex regexp regexes regular 正则表达式 正则
api interface 接口
public exported 公共 公开 对外
test spec 测试用例 测试 单测 用例
database db 数据库
schema 表结构 数据库结构 结构
migration migrate 迁移
config configuration configure settings setting 配置 设置
documentation docs doc document 文档
comment 注释
delete remove removal erase 删除 删掉 移除 去掉 删
commit 提交
push 推送
branch 分支
merge 合并
main master 主干 主分支
deploy deployment 部署 上线
publish release 发布
production prod 生产环境 生产 线上
install 安装
upgrade bump 升级
version 版本
compatible compatibility compat 兼容
function func method 函数 方法
variable var vars 变量
environment env 环境
parameter param argument arg 参数
signature 签名
field column 字段
table 数据表
type typing 类型
class 类名
name naming 命名 名字 名称
rename 重命名 改名
refactor 重构
format formatting 格式化 格式
style 风格 样式
indent indentation 缩进
directory dir folder 目录 文件夹
path 路径
log logging logger 日志
print 打印
error exception 错误 报错 异常
throw raise 抛出
return 返回
empty blank 空字符串 为空 空值
string 字符串
cache caching 缓存
network 网络 联网
request 请求
response 响应
timeout 超时
retry 重试
async asynchronous 异步
synchronous sync 同步
concurrent concurrency parallel 并发 并行
thread 线程
lock 加锁 锁
global 全局
default 默认
performance perf 性能
memory 内存
security secure 安全
password 密码
secret credential credentials 密钥 凭证
permission 权限
login signin 登录
user 用户
order 订单 顺序
payment pay 支付
amount 金额
float floating 浮点数 浮点
integer int 整数
date 日期
timezone 时区
encoding 编码
frontend 前端
backend 后端
server 服务器 服务端
client 客户端
page 页面
component 组件
button 按钮
module 模块
script 脚本
command 命令
build compile 构建 编译
pass passing green 通过
fail failure 失败
skip 跳过
mock stub 模拟
hardcode hardcoded 硬编码 写死
parse parser 解析
export 导出
import 导入
query 查询
index 索引
transaction 事务
data 数据
backup 备份
rollback revert 回滚 回退
chinese 中文
english 英文 英语
reply answer respond 回复 回答
ask confirm confirmation approve approval 确认 询问 问我 同意
auth authentication authorization 鉴权 认证
simple minimal engineer overengineer overcomplicate 简单 最小
short brief concise 简短 简洁
comma 逗号
quote 引号
recursion recursive 递归
pr 合并请求
repository repo 仓库
reuse 复用 沿用
old legacy older 老版本 旧版
phone 手机号 电话
email mail 邮箱 邮件
plaintext plain 明文
encrypt encryption 加密
store storage persist 存储 保存
syntax 语法
framework 框架
plugin 插件
queue 队列
message msg 消息
route routing 路由
validate validation 校验 验证
image picture 图片
upload 上传
download 下载
paginate pagination 分页
sort 排序
search 搜索
logic 逻辑
business 业务
model 模型
service 服务
container 容器
port 端口
process 进程
browser 浏览器
mobile 移动端
offline 离线
manual manually hand 手动
automatic auto 自动
generate 生成
poll 轮询
deadlock 死锁
color colour 颜色
font 字体
layout 布局
constant 常量
enum 枚举
inline 内联 行内
space 空格
character char chars 字符
`

export const GLOSSARY: [word: string, meaning: string][] = ROWS.trim()
  .split('\n')
  .flatMap((row) => row.split(' ').map((word, _, [meaning = word]): [string, string] => [word, meaning]))
